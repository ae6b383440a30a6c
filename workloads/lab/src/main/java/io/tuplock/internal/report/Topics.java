package io.tuplock.internal.report;

import io.tuplock.internal.document.Document;
import io.tuplock.internal.document.TextTable;
import io.tuplock.internal.report.findings.Panel;
import io.tuplock.internal.report.findings.Site;
import io.tuplock.internal.results.Results.Group;
import io.tuplock.internal.results.Subject;
import io.tuplock.internal.sweep.Axis;
import io.tuplock.internal.text.CostCaseText;
import io.tuplock.internal.text.Figures;
import io.tuplock.internal.text.ResultsText;
import io.tuplock.internal.text.ScriptText;
import io.tuplock.internal.text.WhyText;
import java.util.ArrayList;
import java.util.List;

/** One panel's part of a report, in the order of a reviewer's questions: how much, where, and why. */
final class Topics {
    private final Panel panel;
    private final Group group;
    private final Charts charts;

    private Topics(Panel panel) {
        this.panel = panel;
        group = panel.focus().group();
        charts = new Charts(panel);
    }

    /** The text of a sweep has a line for each result, and leaves the details of one point to the page. */
    static void write(Panel panel, Document document) {
        Topics topics = new Topics(panel);
        boolean isSwept = !panel.axes().isEmpty();
        document.heading(Summary.title(panel)).notes(Summary.setUp(panel));
        topics.write(isSwept ? document.onPageOnly() : document);
        if (isSwept) {
            document.topic("Every point").table(topics.everyPoint());
        }
        document.warnings(Summary.warnings(panel));
    }

    private void write(Document document) {
        document.topic((panel.hasChanges() ? "The change" : "Throughput") + panel.atFocus());
        if (panel.hasChanges()) {
            document.drawing(() -> charts.intervals().svg());
        }
        document.table(ResultsText.throughput(group));
        panel.axes().forEach(axis -> curves(axis, document));
        if (panel.hasChanges() && !panel.axes().isEmpty()) {
            document.topic("Where it gains")
                    .notes(List.of(
                            "The change in throughput, and half the width of its interval. Blue is faster and orange"
                                    + " slower, darker where the change is larger; grey is the same or unresolved."));
            new HeatMaps(panel).tables().forEach(document::table);
        }
        if (group.baseline().settings().containsKey(Subject.BENCHMARK)) {
            // JMH times no single operation.
            tables("What an operation costs", List.of(WhyText.perOperation(group)), document);
            return;
        }
        document.topic("Latency" + panel.atFocus())
                .drawing(() -> charts.latency().svg())
                .table(ResultsText.latency(group));
        tables("The scripts", ScriptText.tables(group), document);
        if (panel.focus().watchedRows()) {
            why(document);
        }
        tables("Under other costs", CostCaseText.tables(group, panel.focus().experiments()), document);
        document.bullets(CostCaseText.conclusions(group, panel.focus().experiments()));
    }

    private void curves(Axis axis, Document document) {
        document.topic("Against " + axis.name());
        if (panel.hasChanges()) {
            document.drawing(() -> charts.changeAlong(axis).svg());
        }
        document.drawing(() -> charts.throughputAlong(axis).svg());
    }

    private void why(Document document) {
        WhyText.Tables why = WhyText.tables(group);
        tables("What a conflict costs", why.perConflict().stream().toList(), document);
        why.timeSplit()
                .ifPresent(table -> document.topic("Where the time goes" + panel.atFocus())
                        .drawing(() -> charts.timeSplit().svg())
                        .table(table));
        document.topic("Rows and tables" + panel.atFocus())
                .drawing(() -> charts.growth().svg())
                .table(why.rowsAndTables());
    }

    private void tables(String topic, List<TextTable> tables, Document document) {
        if (!tables.isEmpty()) {
            document.topic(topic + panel.atFocus());
            tables.forEach(document::table);
        }
    }

    private TextTable everyPoint() {
        List<String> headers = new ArrayList<>();
        panel.axes().forEach(axis -> headers.add("<" + axis.name()));
        headers.addAll(List.of("<arm", "tps", "change", "95% interval", "<verdict", "conflicts"));
        TextTable table = new TextTable(headers);
        for (Site site : panel.sites()) {
            site.byName().forEach((name, result) -> {
                List<String> row = new ArrayList<>();
                panel.axes().forEach(axis -> row.add(result.baseline() ? site.at(axis.name()) : ""));
                row.addAll(List.of(name, Figures.brief(result.tps())));
                row.addAll(ResultsText.changeCells(result));
                row.add(Figures.share(result.conflictShare()));
                table.row(row);
            });
        }
        return table;
    }
}
