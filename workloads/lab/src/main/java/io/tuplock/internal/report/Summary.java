package io.tuplock.internal.report;

import io.tuplock.internal.document.Document;
import io.tuplock.internal.report.findings.Panel;
import io.tuplock.internal.report.findings.Site;
import io.tuplock.internal.results.Result;
import io.tuplock.internal.statistics.Estimate;
import io.tuplock.internal.statistics.Verdict;
import io.tuplock.internal.text.Figures;
import io.tuplock.internal.text.ResultsText;
import io.tuplock.internal.text.VerdictText;
import io.tuplock.internal.text.Warnings;
import io.tuplock.internal.text.WhyText;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;

/** What a panel says of each arm: its verdict at the focus, and then why, or in a sweep how it fares over all points. */
final class Summary {
    private Summary() {}

    private record Outcome(Site site, Estimate change, Verdict verdict) {}

    static void write(Panel panel, Document verdict) {
        Site focus = panel.focus();
        verdict.paragraph(title(panel) + (panel.axes().isEmpty() ? "" : ",") + panel.atFocus() + ":")
                .items(panel.contenders().stream().map(name -> of(panel, name)).toList())
                .notes(VerdictText.afterwords(focus.group(), focus.tolerancePercent()));
    }

    /** Such as {@code high-contention, modelled on 32 cores}. */
    static String title(Panel panel) {
        boolean coresVary = panel.axes().stream().anyMatch(axis -> axis.name().equals("cores"));
        return VerdictText.subject(panel.focus().group()) + ", "
                + (coresVary
                        ? panel.engine().nature()
                        : VerdictText.where(panel.focus().group()));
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
        Warnings.about(panel.focus().group())
                .forEach(each ->
                        warnings.add(panel.axes().isEmpty() ? each : each + " (That is" + panel.atFocus() + ".)"));
        if (!panel.axes().isEmpty()) {
            Warnings.missedPrecision(panel.sites().stream().map(Site::group).toList())
                    .ifPresent(warnings::add);
        }
        return warnings;
    }

    private static Document.Item of(Panel panel, String name) {
        Site focus = panel.focus();
        Result result = focus.byName().get(name);
        if (result == null) {
            return new Document.Item("absent", name + " was not run.", overAll(panel, name));
        }
        return new Document.Item(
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
