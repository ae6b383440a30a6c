package io.tuplock.internal.report;

import io.tuplock.internal.report.findings.Panel;
import io.tuplock.internal.report.findings.Site;
import io.tuplock.internal.results.Result;
import io.tuplock.internal.statistics.Change;
import io.tuplock.internal.statistics.Verdict;
import io.tuplock.internal.text.Figures;
import io.tuplock.internal.text.ResultsText;
import io.tuplock.internal.text.VerdictText;
import io.tuplock.internal.text.WhyText;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * What a panel says of one variant.
 *
 * @param word its verdict at the focus
 * @param detail why, for a single comparison; for a sweep, how it fares over all the points
 */
record Summary(String word, String sentence, String detail) {
    private record Outcome(Site site, Change change, Verdict verdict) {}

    static List<Summary> of(Panel panel) {
        Site focus = panel.focus();
        if (panel.contenders().isEmpty()) {
            String rate = Figures.whole(focus.baseline().tps()) + " transactions a second.";
            return List.of(new Summary("alone", panel.baseline() + " runs " + rate, ""));
        }
        return panel.contenders().stream().map(name -> of(panel, name)).toList();
    }

    /** Such as {@code modelled on 32 cores}. */
    static String nature(Panel panel) {
        boolean coresVary = panel.axes().stream().anyMatch(axis -> axis.name().equals("cores"));
        return coresVary
                ? panel.engine().nature()
                : VerdictText.where(panel.focus().baseline());
    }

    /** What was run at the focus. */
    static List<String> setUp(Panel panel) {
        List<String> lines = new ArrayList<>(ResultsText.setUp(panel.focus().group()));
        if (!panel.axes().isEmpty()) {
            lines.add(
                    "That is the set-up" + panel.atFocus() + "; the other points differ from it as their labels say.");
        }
        return lines;
    }

    /** What should be known before trusting the figures at the focus. */
    static List<String> warnings(Panel panel) {
        if (!panel.focus().watchedRows()) {
            return List.of();
        }
        List<String> warnings = new ArrayList<>();
        VerdictText.warnings(panel.focus().group())
                .forEach(each -> warnings.add("Warning" + panel.atFocus() + ": " + each));
        if (!panel.axes().isEmpty()) {
            VerdictText.missedPrecision(panel.sites().stream().map(Site::group).toList())
                    .ifPresent(each -> warnings.add("Warning: " + each));
        }
        return warnings;
    }

    private static Summary of(Panel panel, String name) {
        Site focus = panel.focus();
        Result result = focus.byName().get(name);
        if (result == null) {
            return new Summary("absent", name + " was not run.", overAll(panel, name));
        }
        return new Summary(
                Objects.requireNonNullElse(result.verdict(), Verdict.UNRESOLVED).label(),
                VerdictText.sentence(result, focus.baseline(), focus.tolerancePercent()),
                panel.axes().isEmpty()
                        ? WhyText.sentence(result, focus.baseline()).orElse("")
                        : overAll(panel, name));
    }

    private static String overAll(Panel panel, String name) {
        List<Outcome> outcomes = panel.sites().stream()
                .flatMap(site -> outcome(site, name).stream())
                .sorted(Comparator.comparingDouble(outcome -> outcome.change.percent()))
                .toList();
        if (outcomes.size() < 2) {
            return "";
        }
        Map<Verdict, Long> counts =
                outcomes.stream().collect(Collectors.groupingBy(Outcome::verdict, Collectors.counting()));
        String tally = Arrays.stream(Verdict.values())
                .filter(counts::containsKey)
                .map(verdict -> (verdict == Verdict.SAME ? "the same" : verdict.label()) + " at " + counts.get(verdict))
                .collect(Collectors.joining(", "));
        return "Of " + outcomes.size() + " points it is " + tally + "; the change runs from "
                + describe(panel, outcomes.get(0)) + " to " + describe(panel, outcomes.get(outcomes.size() - 1)) + ".";
    }

    private static Optional<Outcome> outcome(Site site, String name) {
        Result result = site.byName().get(name);
        return result == null || result.change() == null || result.verdict() == null
                ? Optional.empty()
                : Optional.of(new Outcome(site, result.change(), result.verdict()));
    }

    private static String describe(Panel panel, Outcome outcome) {
        return Figures.percent(outcome.change) + " (" + panel.label(outcome.site) + ")";
    }
}
