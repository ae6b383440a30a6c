package io.tuplock.internal.serverstudy;

import io.tuplock.internal.results.Result;
import io.tuplock.internal.results.Results;
import io.tuplock.internal.results.Results.Group;
import io.tuplock.internal.statistics.Change;
import io.tuplock.internal.statistics.Verdict;
import io.tuplock.internal.text.Document;
import io.tuplock.internal.text.Figures;
import io.tuplock.internal.text.TextTable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A study's table, with the published figures beside ours. */
public final class StudyText {
    private StudyText() {}

    public static void write(String name, Study study, Results results, Document page) {
        page.heading(name + ", measured on " + (results.machine() == null ? "threads" : results.machine()));
        page.paragraph(study.source());
        if (!results.complete()) {
            page.paragraph("Interrupted: only the cases that had ended are shown.");
        }
        List<Group> groups = results.groups();
        if (groups.isEmpty()) {
            return;
        }
        page.lines(groups.get(0).baseline().setUp());
        page.table(table(study, groups));
        page.paragraph("All variants gave the same output. A ratio is the speed over that of the first variant. "
                + agreement(study, groups));
        page.paragraph(study.explanation());
        page.command("To run it again:", results.commandLine());
    }

    private static TextTable table(Study study, List<Group> groups) {
        List<String> headings = new ArrayList<>(List.of("<case", "<variant"));
        headings.addAll(figures(groups.get(0).baseline()).keySet());
        headings.addAll(List.of(study.unit() + "/s", "ratio", "95% interval", "<verdict", "published ratio"));
        if (!study.publishedHeading().isEmpty()) {
            headings.add(study.publishedHeading());
        }
        TextTable table = new TextTable(headings);
        for (int i = 0; i < groups.size(); i++) {
            List<Study.Arm> arms = study.cases().get(i).arms();
            List<Result> results = groups.get(i).results();
            for (int arm = 0; arm < arms.size(); arm++) {
                List<String> cells = ours(results.get(arm), results.get(0));
                cells.add(arm == 0 ? "" : ratio(publishedRatio(arms, arm)));
                cells.add(arms.get(arm).published());
                table.row(cells);
            }
        }
        return table;
    }

    private static List<String> ours(Result result, Result baseline) {
        List<String> cells = new ArrayList<>(List.of(result.baseline() ? result.workload() : "", result.variant()));
        figures(result).values().forEach(figure -> cells.add(Figures.whole(figure)));
        Change change = result.change();
        Verdict verdict = result.verdict();
        cells.add(Figures.whole(result.tps()));
        cells.add(result.baseline() ? "" : ratio(result.tps() / baseline.tps()));
        cells.add(change == null ? "" : ratio(1 + change.low() / 100) + " to " + ratio(1 + change.high() / 100));
        cells.add(verdict == null ? "" : verdict.label());
        return cells;
    }

    /** Says where we do and do not find the published direction. */
    private static String agreement(Study study, List<Group> groups) {
        int comparisons = 0;
        int agreeing = 0;
        int opposite = 0;
        for (int i = 0; i < groups.size(); i++) {
            List<Study.Arm> arms = study.cases().get(i).arms();
            for (int arm = 1; arm < arms.size(); arm++) {
                Verdict published = publishedRatio(arms, arm) > 1 ? Verdict.FASTER : Verdict.SLOWER;
                Verdict found = groups.get(i).results().get(arm).verdict();
                comparisons++;
                agreeing += found == published ? 1 : 0;
                opposite += found == published.reversed() ? 1 : 0;
            }
        }
        return "Of " + Figures.count(comparisons, "comparison") + ", " + agreeing + " went the published way, "
                + opposite + " the other way, and " + (comparisons - agreeing - opposite)
                + " could not be called faster or slower from these runs.";
    }

    private static double publishedRatio(List<Study.Arm> arms, int arm) {
        return arms.get(arm).publishedSpeed() / arms.get(0).publishedSpeed();
    }

    private static Map<String, Double> figures(Result result) {
        return result.runs().get(0).figures();
    }

    private static String ratio(double ratio) {
        return Figures.fixed(ratio, ratio < 2 ? 3 : ratio < 20 ? 2 : 1);
    }
}
