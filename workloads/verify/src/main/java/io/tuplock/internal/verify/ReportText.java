package io.tuplock.internal.verify;

import io.tuplock.internal.scenario.Scenario;
import io.tuplock.internal.scenario.Spelling;
import io.tuplock.internal.table.PostgresBug;
import io.tuplock.internal.verify.Depth.Stage;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** The table that {@code verify} prints, a line at a time, and what follows it. */
public final class ReportText {
    private static final int UNSEEN_SHOWN = 3;

    private final String layout;
    private final Depth depth;

    public ReportText(List<Scenario> scenarios, Depth depth) {
        int width = scenarios.stream()
                .mapToInt(scenario -> scenario.name().length())
                .reduce(ProgramSearch.NAME.length(), Math::max);
        this.layout = "%-" + width + "s  %8s  %9s  %8s  %s";
        this.depth = depth;
    }

    public String heading() {
        return String.format(Locale.ROOT, layout, "scenario", "sessions", "schedules", "outcomes", "search");
    }

    public String line(Report report) {
        String search = report.finding()
                .map(found -> found.fault().kind().isAnswer() ? "FOUND" : "FAULT")
                .orElse(describe(report.stage(), depth));
        if (report.leftPlans() && report.finding().isEmpty()) {
            search += " (only " + Searcher.MOST_PLAN_COMBINATIONS + " of its combinations of plans)";
        } else if (report.gaveWay() && report.finding().isEmpty()) {
            search += " (a fuller search stopped at --max-schedules)";
        }
        if (!report.notUnderMaster().isEmpty()) {
            search += "; " + count(report.notUnderMaster().size(), "outcome")
                    + (report.stage().isRandom()
                            ? " outside master's own sample, as is usual"
                            : " not seen under master");
        }
        return String.format(
                Locale.ROOT,
                layout,
                report.scenario().name(),
                report.scenario().sessions(),
                String.format(Locale.ROOT, "%,d", report.schedules()),
                report.outcomes().size(),
                search);
    }

    /** The line for the generated programs, of which some must have run. */
    public String programsLine(SearchResult result) {
        long schedules = result.schedules()
                - result.reports().stream().mapToLong(Report::schedules).sum();
        return String.format(
                Locale.ROOT,
                layout,
                ProgramSearch.NAME,
                "",
                String.format(Locale.ROOT, "%,d", schedules),
                "",
                (result.passed() ? "" : "FAULT after ") + count(result.programs(), "program") + " (seed " + depth.seed()
                        + ")");
    }

    /** Every outcome; or else the first few that master was not seen to have, unless both were only samples. */
    public static String outcomes(Report report, boolean all) {
        List<String> shown = all
                ? report.outcomes()
                : report.notUnderMaster().stream()
                        .limit(report.stage().isRandom() ? 0 : UNSEEN_SHOWN)
                        .toList();
        return shown.stream()
                .map(outcome -> "\n" + report.scenario().name()
                        + (report.notUnderMaster().contains(outcome) ? ", not seen under master:\n" : ":\n")
                        + outcome.indent(2))
                .collect(Collectors.joining());
    }

    /** The scenario's name and size, and then the run. */
    public static String story(Counterexample found) {
        return found.finding().scenario().name() + ", shrunk to " + size(found.finding()) + ":\n\n" + found.story();
    }

    /** What the real server may do with a user's scenario that tuplock runs rightly. */
    public static String onPostgres(Counterexample found) {
        PostgresBug bug =
                found.finding().scenario().premises().bugs().iterator().next();
        return "WARNING: this can reach a bug that PostgreSQL 18 has and tuplock has not, " + Spelling.of(bug) + ": "
                + bug.mechanism() + ". With that bug, " + story(found) + "\nOn the real server: "
                + found.finding().fault() + "\nTo search with it, add --bug " + Spelling.of(bug) + ".";
    }

    /** Such as {@code 2 sessions, 3 steps and 1 switch}. */
    public static String size(Finding finding) {
        int switches = finding.schedule().switches();
        return count(finding.scenario().sessions(), "session") + ", "
                + count(finding.scenario().steps(), "step") + " and "
                + (switches == 1 ? "1 switch" : switches + " switches");
    }

    static String describe(Stage stage, Depth depth) {
        if (stage.isRandom()) {
            return "not complete, at random (PCT, seed " + depth.seed() + ")";
        }
        return stage.isComplete()
                ? "complete"
                : "complete up to " + count(stage.bound().getAsInt(), "preemption");
    }

    static String count(long amount, String noun) {
        return String.format(Locale.ROOT, "%,d %s%s", amount, noun, amount == 1 ? "" : "s");
    }
}
