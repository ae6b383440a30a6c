package io.tuplock.internal.report;

import io.tuplock.internal.document.Document;
import io.tuplock.internal.report.findings.Findings;
import io.tuplock.internal.report.findings.Panel;
import io.tuplock.internal.results.Result;
import io.tuplock.internal.results.Results;
import io.tuplock.internal.sweep.Axis;
import io.tuplock.internal.text.Validated;
import java.util.List;
import java.util.stream.Collectors;

/** The report of any command that makes runs, or reads them back. */
public final class Reports {
    private static final String MODELLED =
            "Modelled figures come from running the engine's code in virtual time, charged"
                    + " from a profile of costs. They are not measurements of PostgreSQL, and tuplock study validate says how far"
                    + " they are from it.";
    private static final String TO_MEASURE =
            "To measure on this machine, add --engine threads, or for a real PostgreSQL --pg-bin DIR.";

    private Reports() {}

    public static Document of(Results results, Account account) {
        if (results.results().isEmpty()) {
            return new Document().paragraph("Interrupted before any run had ended.");
        }
        Document document = new Document();
        account.write(results, document);
        return write(Findings.of(results), document, account == Account.NONE);
    }

    public static Document of(Findings findings) {
        return write(findings, new Document(), true);
    }

    /** The chart that says most, as an SVG file: the first workload's change along its first axis. */
    public static String leadingChart(Findings findings) {
        Panel panel = findings.panels().get(0);
        Charts charts = new Charts(panel);
        if (panel.axes().isEmpty()) {
            return (panel.hasChanges() ? charts.intervals() : charts.latency()).svg() + "\n";
        }
        Axis axis = panel.axes().get(0);
        return (panel.hasChanges() ? charts.changeAlong(axis) : charts.throughputAlong(axis)).svg() + "\n";
    }

    private static Document write(Findings findings, Document document, boolean inTextToo) {
        List<Panel> panels = findings.panels();
        document.title(title(panels));
        List<Panel> compared =
                panels.stream().filter(panel -> !panel.contenders().isEmpty()).toList();
        if (inTextToo && !compared.isEmpty()) {
            document.verdict().heading("Verdict");
            compared.forEach(panel -> Summary.write(panel, document.verdict()));
            document.verdict().onPageOnly().notes(List.of(howToRead(panels)));
        }
        if (!findings.gaps().isEmpty()) {
            document.verdict().warnings(findings.gaps());
        }
        panels.forEach(panel -> Topics.write(panel, inTextToo ? document : document.onPageOnly()));
        if (inTextToo && findings.machines().isEmpty()) {
            List<Result> all = panels.stream()
                    .flatMap(panel -> panel.sites().stream())
                    .flatMap(site -> site.group().results().stream())
                    .toList();
            document.closing().paragraph("These figures are modelled. " + Validated.sentence(all) + " " + TO_MEASURE);
        }
        document.provenance()
                .notes(findings.machines().stream()
                        .map(machine -> "Measured on " + machine + ".")
                        .toList())
                .command(
                        "To run it again:",
                        findings.commands().stream().map(Results::commandLine).collect(Collectors.joining("\n")));
        if (panels.stream().anyMatch(panel -> panel.engine().isModelled())) {
            document.provenance().onPageOnly().notes(List.of(MODELLED));
        }
        return document;
    }

    private static String title(List<Panel> panels) {
        String baselines = panels.stream().map(Panel::baseline).distinct().collect(Collectors.joining(", "));
        String others = panels.stream()
                .flatMap(panel -> panel.contenders().stream())
                .distinct()
                .collect(Collectors.joining(", "));
        return others.isEmpty() ? baselines : others.replaceFirst(", (?!.*, )", " and ") + " against " + baselines;
    }

    private static String howToRead(List<Panel> panels) {
        boolean swept = panels.stream().anyMatch(panel -> !panel.axes().isEmpty());
        return "Intervals are 95%, from independent rounds, and widened for the number of arms. An arm is the same when its"
                + " whole interval lies within ±" + panels.get(0).focus().tolerancePercent()
                + "%, the grey band in the charts; otherwise it is faster or slower when the interval excludes zero."
                + (swept
                        ? " Each point has its own interval, so up to one point in twenty may show a difference by chance."
                        : "");
    }
}
