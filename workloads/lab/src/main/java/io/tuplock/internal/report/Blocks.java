package io.tuplock.internal.report;

import io.tuplock.internal.report.View.Block;
import io.tuplock.internal.report.View.Grid;
import io.tuplock.internal.report.chart.Chart;
import io.tuplock.internal.report.findings.Panel;
import io.tuplock.internal.report.findings.Site;
import io.tuplock.internal.results.Result;
import io.tuplock.internal.sweep.Axis;
import io.tuplock.internal.text.ExperimentText;
import io.tuplock.internal.text.Figures;
import io.tuplock.internal.text.ResultsText;
import io.tuplock.internal.text.ScriptText;
import io.tuplock.internal.text.TextTable;
import io.tuplock.internal.text.VerdictText;
import io.tuplock.internal.text.WhyText;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The topics of one panel, in the order of a reviewer's questions: how much, where, and why. */
final class Blocks {
    private final Panel panel;
    private final Site focus;
    private final Charts charts;
    private final boolean compared;
    private final List<Block> blocks = new ArrayList<>();

    private Blocks(Panel panel) {
        this.panel = panel;
        focus = panel.focus();
        charts = new Charts(panel);
        compared = panel.hasChanges();
    }

    static List<Block> of(Panel panel) {
        Blocks all = new Blocks(panel);
        all.change();
        panel.axes().forEach(all::curves);
        all.heatMaps();
        all.latency();
        all.scripts();
        if (panel.focus().watchedRows()) {
            all.why();
        }
        all.experiments();
        all.everyPoint();
        return all.blocks;
    }

    private void change() {
        List<Chart> drawings = compared ? List.of(charts.intervals()) : List.of();
        add(
                (compared ? "The change" : "Throughput") + panel.atFocus(),
                VerdictText.remedy(focus.group(), focus.tolerancePercent()).stream()
                        .toList(),
                drawings,
                List.of(ResultsText.throughput(focus.group())));
    }

    private void curves(Axis axis) {
        List<Chart> drawings = new ArrayList<>(compared ? List.of(charts.changeAlong(axis)) : List.of());
        drawings.add(charts.throughputAlong(axis));
        add("Against " + axis.name(), List.of(), drawings, List.of());
    }

    private void heatMaps() {
        if (compared && !panel.axes().isEmpty()) {
            String key =
                    "The change in throughput, and half the width of its interval. Blue is faster and orange slower,"
                            + " darker where the change is larger; grey is the same or unresolved.";
            blocks.add(new Block("Where it gains", false, List.of(key), List.of(), new HeatMaps(panel).grids()));
        }
    }

    private void latency() {
        TextTable table = new TextTable(Stream.concat(Stream.of("<Latency, us", "mean"), Charts.PERCENTILES.stream())
                .toList());
        for (Map.Entry<String, Result> each : focus.byName().entrySet()) {
            List<String> row = new ArrayList<>(List.of(
                    each.getKey(), Figures.brief(each.getValue().latencyMicros().mean())));
            Charts.percentiles(each.getValue()).forEach(micros -> row.add(Figures.brief(micros)));
            table.row(row);
        }
        String note =
                "As a client sees it, retries included. Percentiles are means over the runs; max is the greatest of all.";
        add("Latency" + panel.atFocus(), List.of(note), List.of(charts.latency()), List.of(table));
    }

    private void scripts() {
        List<TextTable> tables = ScriptText.tables(focus.group());
        if (!tables.isEmpty()) {
            add("The scripts" + panel.atFocus(), List.of(), List.of(), tables);
        }
    }

    private void why() {
        Result baseline = focus.baseline();
        if (!baseline.timeSplitMicros().isEmpty()) {
            List<String> note = compared
                    ? List.of("The table gives the time of " + baseline.variant()
                            + ", and each other variant's difference from it.")
                    : List.of();
            add(
                    "Where the time goes" + panel.atFocus(),
                    note,
                    List.of(charts.timeSplit()),
                    List.of(WhyText.timeSplit(focus.group())));
        }
        if (focus.group().results().stream().anyMatch(result -> result.conflicts() > 0)) {
            String note = "Exact counts over the transactions that met a conflict, divided by the conflicts.";
            add(
                    "What a conflict costs" + panel.atFocus(),
                    List.of(note),
                    List.of(),
                    List.of(WhyText.perConflict(focus.group())));
        }
        add(
                "Rows and tables" + panel.atFocus(),
                List.of(),
                List.of(charts.growth()),
                List.of(WhyText.otherFigures(focus.group())));
    }

    private void experiments() {
        if (!focus.experiments().isEmpty()) {
            add(
                    "Under other costs" + panel.atFocus(),
                    ExperimentText.conclusions(focus.group(), focus.experiments()),
                    List.of(),
                    ExperimentText.tables(focus.group(), focus.experiments()));
        }
    }

    private void everyPoint() {
        if (!panel.axes().isEmpty()) {
            blocks.add(new Block(
                    "Every point", true, List.of(), List.of(), List.of(Grid.of(TextReport.everyPoint(panel)))));
        }
    }

    private void add(String topic, List<String> explanations, List<Chart> drawings, List<TextTable> tables) {
        blocks.add(new Block(
                topic,
                false,
                explanations,
                drawings.stream().map(Chart::svg).toList(),
                tables.stream().map(Grid::of).toList()));
    }
}
