package io.tuplock.internal.text;

import io.tuplock.internal.results.EngineKind;
import io.tuplock.internal.results.Latency;
import io.tuplock.internal.results.Result;
import io.tuplock.internal.results.Results;
import io.tuplock.internal.results.Results.Group;
import io.tuplock.internal.statistics.Change;
import io.tuplock.internal.statistics.Verdict;
import io.tuplock.variant.Variants;
import java.util.ArrayList;
import java.util.List;

/** The whole of what {@code compare} and {@code run} print. */
public final class ResultsText {
    private static final String MODELLED =
            "These figures are modelled. To measure on this machine's real threads, add --engine threads.";
    private static final String UNCHARGED =
            "A variant's own work is free in the model, unless it charges a step that has"
                    + " a price (--cost variant.STEP=NS).";

    private ResultsText() {}

    /** On a terminal the last lines are the ones in view, so the verdict comes last. In a reply it comes first. */
    public static void write(Results results, Document page) {
        if (page.isMarkdown()) {
            verdict(results, page);
        }
        results.groups().forEach(group -> details(group, results, page));
        if (!page.isMarkdown()) {
            verdict(results, page);
        }
        closing(results, page);
    }

    /** Whether all is there, and how to go on. */
    public static void closing(Results results, Document page) {
        if (!results.complete()) {
            page.paragraph(
                    results.results().isEmpty()
                            ? "Interrupted before any run had ended."
                            : "Interrupted: these are only the runs that had ended.");
        }
        if (page.isMarkdown()) {
            if (results.machine() != null) {
                page.paragraph("Measured on " + results.machine() + ".");
            }
            page.command("To run it again:", results.commandLine());
        } else if (results.machine() == null && !results.results().isEmpty()) {
            page.paragraph(MODELLED);
        }
    }

    /** Throughput, its change, latency and the conflict share, with the published finding where there is one. */
    public static TextTable throughput(Group group) {
        boolean compared = group.results().size() > 1;
        List<String> headers = new ArrayList<>(List.of("<variant", "tps"));
        headers.addAll(compared ? List.of("change", "95% interval", "<verdict") : List.of());
        headers.addAll(List.of("p50 us", "p99 us", "max us", "conflicts"));
        if (group.contenders().stream()
                .anyMatch(result -> Published.finding(result, group.baseline()).isPresent())) {
            headers.add("<published");
        }
        TextTable table = new TextTable(headers);
        List<String> names = VerdictText.names(group);
        for (int i = 0; i < names.size(); i++) {
            Result result = group.results().get(i);
            Latency latency = result.latencyMicros();
            List<String> row = new ArrayList<>(List.of(names.get(i), Figures.whole(result.tps())));
            row.addAll(compared ? changeCells(result) : List.of());
            row.addAll(
                    List.of(Figures.brief(latency.p50()), Figures.brief(latency.p99()), Figures.brief(latency.max())));
            row.add(Figures.share(result.conflictShare()));
            row.add(Published.finding(result, group.baseline()).orElse(""));
            table.row(row);
        }
        return table;
    }

    /** One group's set-up and tables. */
    public static void details(Group group, Results results, Document page) {
        Result baseline = group.baseline();

        page.heading(VerdictText.title(baseline)).lines(setUp(group)).table(throughput(group));
        ScriptText.tables(group).forEach(page::table);
        WhyText.tables(group).forEach(page::table);
        if (baseline.engine() == EngineKind.SIM) {
            ExperimentText.write(group, results.experiments(), page);
        }
        page.lines(VerdictText.warnings(group).stream()
                .map(warning -> "Warning: " + warning)
                .toList());
    }

    /** What was run, and how often. */
    public static List<String> setUp(Group group) {
        List<String> setUp = new ArrayList<>(group.baseline().setUp());
        setUp.add(runsMade(group));
        if (group.baseline().engine() == EngineKind.SIM
                && !group.results().stream().allMatch(result -> Variants.names().contains(result.variant()))) {
            setUp.add(UNCHARGED);
        }
        return setUp;
    }

    private static String runsMade(Group group) {
        var runs = group.results().stream()
                .mapToInt(result -> result.runs().size())
                .summaryStatistics();
        String count =
                (runs.getMin() < runs.getMax() ? runs.getMin() + " to " : "") + Figures.count(runs.getMax(), "run");
        if (group.results().size() == 1) {
            return count + ". Its checks passed.";
        }
        return count + " of each variant"
                + (group.baseline().engine() == EngineKind.SIM ? " on independent seeds" : ", each in a fresh JVM")
                + ". Every run passed its checks.";
    }

    /** The change, its interval and the verdict. */
    public static List<String> changeCells(Result result) {
        Change change = result.change();
        Verdict verdict = result.verdict();
        return List.of(
                change == null ? "" : Figures.percent(change),
                change == null ? "" : Figures.interval(change),
                verdict == null ? "baseline" : verdict.label());
    }

    private static void verdict(Results results, Document page) {
        List<Group> compared = results.groups().stream()
                .filter(group -> group.results().size() > 1)
                .toList();
        if (!compared.isEmpty()) {
            page.heading("Verdict");
        }
        for (Group group : compared) {
            page.paragraph(VerdictText.title(group.baseline()) + ":");
            page.bullets(group.contenders().stream()
                    .map(result -> VerdictText.sentence(result, group.baseline(), results.tolerancePercent())
                            + WhyText.sentence(result, group.baseline())
                                    .map(why -> " " + why)
                                    .orElse(""))
                    .toList());
            Warnings.besideVerdict(group).ifPresent(page::paragraph);
            VerdictText.remedy(group, results.tolerancePercent()).ifPresent(page::paragraph);
        }
    }
}
