package io.tuplock.internal.serverstudy;

import io.tuplock.internal.document.Document;
import io.tuplock.internal.document.TextTable;
import io.tuplock.internal.report.Account;
import io.tuplock.internal.results.Result;
import io.tuplock.internal.results.Results;
import io.tuplock.internal.results.Results.Group;
import io.tuplock.internal.statistics.Estimate;
import io.tuplock.internal.statistics.Verdict;
import io.tuplock.internal.text.Figures;
import io.tuplock.internal.text.ResultsText;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A study's figures, with the published ones beside them. */
public record BesidePublished(String name, Study study) implements Account {
    @Override
    public void write(Results results, Document page) {
        List<Group> groups = results.groups().stream()
                .filter(group -> group.results().size() > 1)
                .toList();
        page.heading(name + ", measured on " + results.machine()).paragraph(study.source());
        page.notes(ResultsText.setUp(results.groups().get(0)));
        if (!groups.isEmpty()) {
            page.table(table(groups))
                    .paragraph("All arms gave the same output. A ratio is the speed over that of the first arm. "
                            + agreement(groups))
                    .paragraph(study.explanation(groups));
        }
    }

    private TextTable table(List<Group> groups) {
        List<String> headings = new ArrayList<>(List.of("<case", "<arm"));
        headings.addAll(figures(groups.get(0).baseline()).keySet());
        headings.addAll(List.of(study.unit() + "/s", "ratio", "95% interval", "<verdict", "published ratio"));
        if (!study.publishedHeading().isEmpty()) {
            headings.add(study.publishedHeading());
        }
        TextTable table = new TextTable(headings);
        for (Group group : groups) {
            for (Result result : group.results()) {
                Estimate change = result.change();
                Verdict verdict = result.verdict();
                List<String> cells =
                        new ArrayList<>(List.of(result.baseline() ? result.workload() : "", result.name()));
                figures(result).values().forEach(figure -> cells.add(Figures.whole(figure)));
                cells.add(Figures.whole(result.tps()));
                cells.add(
                        result.baseline()
                                ? ""
                                : ratio(result.tps() / group.baseline().tps()));
                cells.add(
                        change == null ? "" : ratio(1 + change.low() / 100) + " to " + ratio(1 + change.high() / 100));
                cells.add(verdict == null ? "" : verdict.label());
                cells.add(result.baseline() ? "" : ratio(publishedRatio(result, group)));
                cells.add(wayOf(result).published());
                table.row(cells);
            }
        }
        return table;
    }

    /** Says where we do and do not find the published direction. */
    private String agreement(List<Group> groups) {
        int comparisons = 0;
        int agreeing = 0;
        int opposite = 0;
        for (Group group : groups) {
            for (Result result : group.contenders()) {
                if (Double.isNaN(publishedRatio(result, group))) {
                    continue;
                }
                Verdict published = publishedRatio(result, group) > 1 ? Verdict.FASTER : Verdict.SLOWER;
                comparisons++;
                agreeing += result.verdict() == published ? 1 : 0;
                opposite += result.verdict() == published.reversed() ? 1 : 0;
            }
        }
        return "Of " + Figures.count(comparisons, "comparison") + ", " + agreeing + " went the published way, "
                + opposite + " the other way, and " + (comparisons - agreeing - opposite)
                + " could not be called faster or slower from these runs.";
    }

    private double publishedRatio(Result result, Group group) {
        return wayOf(result).publishedSpeed() / wayOf(group.baseline()).publishedSpeed();
    }

    private Study.Way wayOf(Result result) {
        return study.cases().stream()
                .filter(each -> each.name().equals(result.workload()))
                .flatMap(each -> each.arms().stream())
                .filter(way -> way.name().equals(result.name()))
                .findFirst()
                .orElseThrow();
    }

    private static Map<String, Double> figures(Result result) {
        return result.runs().get(0).figures();
    }

    private static String ratio(double ratio) {
        return Figures.fixed(ratio, ratio < 2 ? 3 : ratio < 20 ? 2 : 1);
    }
}
