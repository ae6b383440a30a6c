package io.tuplock.internal.report;

import io.tuplock.internal.report.findings.Findings;
import io.tuplock.internal.report.findings.Panel;
import io.tuplock.internal.report.findings.Site;
import io.tuplock.internal.results.Result;
import io.tuplock.internal.results.Results;
import io.tuplock.internal.text.Document;
import io.tuplock.internal.text.Figures;
import io.tuplock.internal.text.ResultsText;
import io.tuplock.internal.text.TextTable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The report as text. A single comparison reads exactly as {@code compare} printed it. */
public final class TextReport {
    private TextReport() {}

    /** The verdict comes last on a terminal, and first in a reply. */
    public static void write(Findings findings, Document page) {
        if (isOneComparison(findings)) {
            ResultsText.write(findings.merged(), page);
        } else if (page.isMarkdown()) {
            verdict(findings, page);
            findings.panels().forEach(panel -> details(panel, page));
            findings.machines().forEach(machine -> page.paragraph("Measured on " + machine + "."));
            page.command(
                    "To run it again:",
                    String.join(
                            "\n",
                            findings.commands().stream()
                                    .map(Results::commandLine)
                                    .toList()));
        } else {
            findings.panels().forEach(panel -> details(panel, page));
            verdict(findings, page);
        }
    }

    private static boolean isOneComparison(Findings findings) {
        return findings.commands().size() == 1
                && findings.gaps().isEmpty()
                && findings.panels().stream().allMatch(panel -> panel.axes().isEmpty());
    }

    private static void verdict(Findings findings, Document page) {
        page.heading("Verdict");
        for (Panel panel : findings.panels()) {
            page.paragraph(title(panel) + (panel.axes().isEmpty() ? "" : ",") + panel.atFocus() + ":");
            page.bullets(Summary.of(panel).stream()
                    .map(each -> (each.sentence() + " " + each.detail()).strip())
                    .toList());
        }
        page.lines(findings.gaps().stream().map(gap -> "Warning: " + gap).toList());
    }

    private static void details(Panel panel, Document page) {
        page.heading(title(panel))
                .lines(Summary.setUp(panel))
                .table(everyPoint(panel))
                .lines(Summary.warnings(panel));
    }

    private static String title(Panel panel) {
        return panel.workload() + ", " + Summary.nature(panel);
    }

    static TextTable everyPoint(Panel panel) {
        List<String> headers = new ArrayList<>();
        panel.axes().forEach(axis -> headers.add("<" + axis.name()));
        headers.addAll(List.of("<variant", "tps", "change", "95% interval", "<verdict", "conflicts"));
        TextTable table = new TextTable(headers);
        for (Site site : panel.sites()) {
            for (Map.Entry<String, Result> each : site.byName().entrySet()) {
                Result result = each.getValue();
                List<String> row = new ArrayList<>();
                panel.axes().forEach(axis -> row.add(result.baseline() ? site.at(axis.name()) : ""));
                row.addAll(List.of(each.getKey(), Figures.whole(result.tps())));
                row.addAll(ResultsText.changeCells(result));
                row.add(Figures.share(result.conflictShare()));
                table.row(row);
            }
        }
        return table;
    }
}
