package io.tuplock.internal.text;

import io.tuplock.internal.document.TextTable;
import io.tuplock.internal.results.Latency;
import io.tuplock.internal.results.Result;
import io.tuplock.internal.results.Results.Group;
import io.tuplock.internal.results.Run;
import io.tuplock.internal.statistics.Bounds;
import io.tuplock.internal.statistics.Estimate;
import io.tuplock.internal.statistics.Verdict;
import io.tuplock.variant.Variants;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;

/** One comparison's set-up, throughput and latency. */
public final class ResultsText {
    private static final String UNCHARGED =
            "A variant's own work is free in the model, unless it charges a step that has a price (--cost variant.STEP=NS).";

    private ResultsText() {}

    /** Throughput, its change and the conflict share, with the published finding where there is one. */
    public static TextTable throughput(Group group) {
        boolean compared = group.results().size() > 1;
        List<String> headers = new ArrayList<>(List.of("<arm", "tps", "+/-"));
        headers.addAll(compared ? List.of("change", "95% interval", "<verdict") : List.of());
        headers.add("conflicts");
        if (group.contenders().stream()
                .anyMatch(result -> Published.finding(result, group.baseline()).isPresent())) {
            headers.add("<published");
        }
        return byArm(group, headers, result -> {
            List<String> row = new ArrayList<>(List.of(Figures.brief(result.tps()), tpsMargin(result)));
            row.addAll(compared ? changeCells(result) : List.of());
            row.addAll(List.of(
                    Figures.share(result.conflictShare()),
                    Published.finding(result, group.baseline()).orElse("")));
            return row;
        });
    }

    /** Half the width of the throughput's own interval, as a share of it. */
    public static String tpsMargin(Result result) {
        Bounds interval = result.tpsInterval();
        return interval == null ? "-" : Figures.brief(100 * (interval.high() / result.tps() - 1)) + "%";
    }

    public static TextTable latency(Group group) {
        return byArm(group, List.of("<Latency, us", "mean", "p50", "p90", "p99", "p99.9", "max"), result -> {
            Latency latency = result.latencyMicros();
            return List.of(
                    Figures.brief(latency.mean()),
                    percentile(result, "p50", latency.p50()),
                    percentile(result, "p90", latency.p90()),
                    percentile(result, "p99", latency.p99()),
                    percentile(result, "p999", latency.p999()),
                    Figures.brief(latency.max()));
        });
    }

    private static String percentile(Result result, String name, double micros) {
        Bounds interval = Objects.requireNonNullElse(result.latencyIntervals(), Map.<String, Bounds>of())
                .get(name);
        return Figures.brief(micros)
                + (interval == null
                        ? ""
                        : " (" + Figures.brief(interval.low()) + "-" + Figures.brief(interval.high()) + ")");
    }

    private static TextTable byArm(Group group, List<String> headers, Function<Result, List<String>> cells) {
        TextTable table = new TextTable(headers);
        List<String> names = group.names();
        for (int i = 0; i < names.size(); i++) {
            table.row(Stream.concat(
                            Stream.of(names.get(i)), cells.apply(group.results().get(i)).stream())
                    .toList());
        }
        return table;
    }

    /** What was run, and how often. A line that is not true of all arms follows the name of each that it is true of. */
    public static List<String> setUp(Group group) {
        List<String> common = new ArrayList<>(group.baseline().setUp());
        group.results().forEach(result -> common.retainAll(result.setUp()));
        List<String> lines = new ArrayList<>(common);
        boolean variantsDiffer =
                group.results().stream().map(Result::variant).distinct().count() > 1;
        for (Result result : group.results()) {
            boolean isUntold = !result.name().startsWith(result.variant())
                    && (variantsDiffer || !result.variant().equals("master"));
            Stream.concat(
                            isUntold ? Stream.of("variant " + result.variant() + ".") : Stream.empty(),
                            result.setUp().stream())
                    .filter(line -> !common.contains(line))
                    .forEach(line -> lines.add(result.name() + ": " + line));
        }
        lines.add(runsMade(group));
        double history = group.baseline().figure(Run.HISTORY);
        if (history > 0) {
            lines.add("History: no anomaly in " + Figures.whole(history)
                    + " transactions, the warm-up and those that rolled back included.");
        }
        if (group.baseline().engine().isModelled()
                && !group.results().stream()
                        .allMatch(result ->
                                Variants.builtIn().contains(result.variant().replaceFirst(":.*", "")))) {
            lines.add(UNCHARGED);
            lines.add("A run's checks do not show that a variant is right; tuplock verify searches for that.");
        }
        return lines;
    }

    private static String runsMade(Group group) {
        var runs = group.results().stream()
                .mapToInt(result -> result.runs().size())
                .summaryStatistics();
        String count =
                (runs.getMin() < runs.getMax() ? runs.getMin() + " to " : "") + Figures.count(runs.getMax(), "run");
        if (group.results().size() == 1) {
            return count + (runs.getMax() == 1 ? ". Its" : ". Their") + " checks passed.";
        }
        boolean sameJob = group.results().stream().noneMatch(result -> result.verdict() == Verdict.INCOMPARABLE);
        return count + " of each arm" + (group.baseline().engine().isModelled() ? "." : ", in shuffled order.")
                + (sameJob ? " Every run passed its checks." : "");
    }

    /** The change, its interval and the verdict. */
    public static List<String> changeCells(Result result) {
        Estimate change = result.change();
        Verdict verdict = result.verdict();
        return List.of(
                change == null ? "" : Figures.percent(change),
                change == null ? "" : Figures.interval(change),
                verdict == null ? "baseline" : verdict.label());
    }
}
