package io.tuplock.internal.verify;

import io.tuplock.internal.verify.Depth.Stage;
import io.tuplock.variant.Variant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** The table that {@code verify} prints, a line at a time, and what follows it. */
public final class ReportText {
    private static final int UNSEEN_SHOWN = 3;

    private final String layout;
    private final Depth depth;

    public ReportText(int longestName, Depth depth) {
        this.layout = "%-" + Math.max(longestName, "scenario".length()) + "s  %8s  %9s  %8s  %s";
        this.depth = depth;
    }

    public String heading() {
        return String.format(Locale.ROOT, layout, "scenario", "sessions", "schedules", "outcomes", "search");
    }

    public String line(Report report) {
        String search = report.finding().isPresent() ? "FAULT" : describe(report.stage());
        if (report.gaveWay() && report.finding().isEmpty()) {
            search += " (a fuller search stopped at --max-schedules)";
        }
        if (report.scenario().hasTimers() && report.finding().isEmpty()) {
            search += "; timers expired only when nobody could run";
        }
        if (!report.notUnderMaster().isEmpty()) {
            search += "; " + count(report.notUnderMaster().size(), "outcome") + " not seen under master";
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

    public String passed(Variant variant, List<Report> reports) {
        Map<String, Integer> bySearch = new LinkedHashMap<>();
        reports.forEach(report -> bySearch.merge(describe(report.stage()), 1, Integer::sum));
        return "PASSED: no fault in " + variant.name() + " on "
                + count(reports.stream().mapToLong(Report::schedules).sum(), "schedule") + ".\n"
                + bySearch.entrySet().stream()
                        .map(entry -> "  " + count(entry.getValue(), "scenario") + ": " + entry.getKey())
                        .collect(Collectors.joining("\n"))
                + warningFor(variant);
    }

    private static String warningFor(Variant variant) {
        List<String> fields = HiddenState.fieldsOf(variant);
        return fields.isEmpty()
                ? ""
                : "\nWARNING: the search cannot see the variant's fields: " + String.join(", ", fields) + ".\n"
                        + "If backends change them, no search above was complete. Keep such state in the VariantRuntime.";
    }

    /** Such as {@code 2 sessions, 3 steps and 1 switch}. */
    public static String size(Finding finding) {
        int switches = finding.schedule().switches();
        return count(finding.scenario().sessions(), "session") + ", "
                + count(finding.scenario().steps(), "step") + " and "
                + (switches == 1 ? "1 switch" : switches + " switches");
    }

    private String describe(Stage stage) {
        if (stage.isRandom()) {
            return "not complete; random (PCT, seed " + depth.seed() + ")";
        }
        return stage.isComplete()
                ? "complete"
                : "complete up to " + count(stage.bound().getAsInt(), "preemption");
    }

    private static String count(long amount, String noun) {
        return String.format(Locale.ROOT, "%,d %s%s", amount, noun, amount == 1 ? "" : "s");
    }
}
