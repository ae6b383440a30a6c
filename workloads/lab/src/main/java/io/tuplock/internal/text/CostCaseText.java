package io.tuplock.internal.text;

import io.tuplock.internal.document.TextTable;
import io.tuplock.internal.results.CostCase;
import io.tuplock.internal.results.Result;
import io.tuplock.internal.results.Results.Group;
import io.tuplock.internal.statistics.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** What {@code --what-if} and {@code --sensitivity} found on one workload. */
public final class CostCaseText {
    private CostCaseText() {}

    public static List<TextTable> tables(Group group, List<CostCase> all) {
        List<CostCase> whatIfs = select(group, all, true);
        List<CostCase> scalings = select(group, all, false);
        List<TextTable> tables = new ArrayList<>();
        if (!whatIfs.isEmpty()) {
            tables.add(whatIf(whatIfs));
        }
        if (!scalings.isEmpty()) {
            tables.add(sensitivity(group, scalings));
        }
        return tables;
    }

    /** Whether each verdict survives the sensitivity runs, if there were any. */
    public static List<String> conclusions(Group group, List<CostCase> all) {
        List<CostCase> scalings = select(group, all, false);
        return group.contenders().stream()
                .filter(result ->
                        scalings.stream().anyMatch(each -> each.variant().equals(result.name())))
                .map(result -> survival(result, scalings))
                .toList();
    }

    private static List<CostCase> select(Group group, List<CostCase> all, boolean whatIf) {
        return all.stream()
                .filter(experiment -> experiment.standsBeside(group.baseline()))
                .filter(experiment -> (experiment.kind() == CostCase.Kind.WHAT_IF) == whatIf)
                .toList();
    }

    private static TextTable whatIf(List<CostCase> experiments) {
        TextTable table = new TextTable("<What if", "<arm", "against itself", "95% interval", "<verdict");
        for (CostCase experiment : experiments) {
            table.row(
                    experiment.cost() + " took " + Figures.brief(experiment.nanos()) + " ns",
                    experiment.variant(),
                    Figures.percent(experiment.change()),
                    Figures.interval(experiment.change()),
                    experiment.verdict().label());
        }
        return table;
    }

    private static TextTable sensitivity(Group group, List<CostCase> experiments) {
        List<String> headers =
                new ArrayList<>(List.of("<Against " + group.baseline().name() + ", with"));
        List<String> variants =
                experiments.stream().map(CostCase::variant).distinct().toList();
        variants.forEach(variant -> headers.add("<" + variant));
        TextTable table = new TextTable(headers);
        for (String name :
                experiments.stream().map(CostCaseText::name).distinct().toList()) {
            List<String> row = new ArrayList<>(List.of("  " + name));
            variants.forEach(variant -> row.add(cell(experiments, name, variant)));
            table.row(row);
        }
        return table;
    }

    /** In merged comparisons a variant may have been tried in a case more than once, or not at all. */
    private static String cell(List<CostCase> experiments, String name, String variant) {
        return experiments.stream()
                .filter(each -> name(each).equals(name) && each.variant().equals(variant))
                .map(each ->
                        Figures.percent(each.change()) + " " + each.verdict().label())
                .collect(Collectors.joining(", "));
    }

    /** A case that is unresolved neither confirms a verdict nor overturns it. */
    private static String survival(Result result, List<CostCase> experiments) {
        Verdict verdict = result.verdict();
        if (verdict == null || verdict == Verdict.UNRESOLVED) {
            return result.name() + " had no verdict to test.";
        }
        List<CostCase> cases = experiments.stream()
                .filter(each -> each.variant().equals(result.name()))
                .toList();
        List<CostCase> others =
                cases.stream().filter(each -> each.verdict() != verdict).toList();
        List<String> overturning = others.stream()
                .filter(each -> each.verdict() != Verdict.UNRESOLVED)
                .map(each -> each.verdict().label() + " with " + name(each))
                .toList();
        String subject = result.name() + ": '" + verdict.label() + "' ";
        String held = (cases.size() - others.size()) + " of " + Figures.count(cases.size(), "case");
        if (!overturning.isEmpty()) {
            return subject + "does not survive. It holds in " + held + ", but becomes " + String.join("; ", overturning)
                    + ".";
        }
        return others.isEmpty()
                ? subject + "survives in " + held + "."
                : subject + "holds in " + held + " and is overturned in none; the rest need more --rounds.";
    }

    private static String name(CostCase experiment) {
        return experiment.cost() + " " + experiment.kind().label();
    }
}
