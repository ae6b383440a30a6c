package io.tuplock.internal.text;

import io.tuplock.internal.document.TextTable;
import io.tuplock.internal.io.Durations;
import io.tuplock.internal.results.Result;
import io.tuplock.internal.results.Results.Group;
import io.tuplock.internal.results.Run;
import io.tuplock.internal.runtime.WaitEvent;
import io.tuplock.internal.statistics.Sample;
import io.tuplock.model.Counter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** Where a difference comes from: the work per conflict, the time per transaction, and the state of rows and tables. */
public final class WhyText {
    private static final Map<String, String> PLAIN_NAMES = Map.of(
            WaitEvent.BUFFER_CONTENT.label(), "page-lock wait",
            WaitEvent.TUPLE.label(), "tuple-lock wait",
            WaitEvent.TRANSACTION_ID.label(), "xid wait",
            WaitEvent.CLIENT_READ.label(), "client");
    private static final List<String> ALWAYS_SHOWN = List.of(
            Run.WORK, WaitEvent.BUFFER_CONTENT.label(), WaitEvent.TUPLE.label(), WaitEvent.TRANSACTION_ID.label());
    private static final Set<String> ENGINE_COUNTERS =
            Arrays.stream(Counter.values()).map(Counter::label).collect(Collectors.toSet());
    private static final double VISIBLE_MICROS = 0.005;
    private static final double VISIBLE_COUNT = 0.005;

    private final Group group;
    private final List<String> headers = new ArrayList<>();
    private final List<List<String>> rows = new ArrayList<>();

    private WhyText(Group group, String title) {
        this.group = group;
        headers.add("<" + title);
        headers.addAll(group.names());
    }

    /** The tables that a group has figures for, with their columns in line. */
    public record Tables(Optional<TextTable> perConflict, Optional<TextTable> timeSplit, TextTable rowsAndTables) {
        public List<TextTable> all() {
            return Stream.of(perConflict, timeSplit, Optional.of(rowsAndTables))
                    .flatMap(Optional::stream)
                    .toList();
        }
    }

    public static Tables tables(Group group) {
        boolean countsConflicts =
                hasConflicts(group) && !group.baseline().conflictCounters().isEmpty();
        Tables tables = new Tables(
                Optional.of(group).filter(unused -> countsConflicts).map(WhyText::perConflict),
                Optional.of(group)
                        .filter(unused -> !group.baseline().timeSplitMicros().isEmpty())
                        .map(WhyText::timeSplit),
                otherFigures(group));
        TextTable.align(tables.all());
        return tables;
    }

    /** A benchmark's time, and every count that is not next to nothing under all its arms. */
    public static TextTable perOperation(Group group) {
        WhyText table = new WhyText(group, "For each operation");
        table.row("ns", result -> Figures.brief(1e9 * result.clients() / result.tps()));
        group.results().stream()
                .flatMap(result -> result.counters().keySet().stream())
                .distinct()
                .forEach(name -> {
                    ToDoubleFunction<Result> each =
                            result -> (double) result.counters().getOrDefault(name, 0L) / result.transactions();
                    if (group.results().stream().anyMatch(result -> each.applyAsDouble(result) >= VISIBLE_COUNT)) {
                        table.row(name, result -> Figures.fixed(each.applyAsDouble(result), 2));
                    }
                });
        for (String name : group.baseline().figuresUnder(Run.PROFILED)) {
            table.row(name, result -> Figures.fixed(result.figure(Run.PROFILED + name), 1));
        }
        return table.build();
    }

    /** The exact counts of the transactions that met a conflict. */
    private static TextTable perConflict(Group group) {
        WhyText table = new WhyText(group, "Work per conflict, in its whole transaction");
        table.perConflict("page locks, exclusive", Counter.BUFFER_LOCK_EXCLUSIVE);
        table.perConflict("page locks, shared", Counter.BUFFER_LOCK_SHARED);
        table.perConflict("heap_lock_tuple calls", Counter.HEAP_LOCK_TUPLE);
        table.perConflict("fetches by TID", Counter.FETCH_ROW_VERSION);
        table.perConflict("fetches along the chain", Counter.CHAIN_FETCH);
        table.perConflict("slots made", Counter.EPQ_SLOT_CREATE);
        table.perConflict("rechecks", Counter.EPQ_RECHECK);
        return table.build();
    }

    /** The baseline's time per transaction, and each other variant's difference from it. */
    private static TextTable timeSplit(Group group) {
        String sampled = group.baseline().engine().isModelled() ? "" : "sampled, ";
        WhyText table = new WhyText(group, "Time per transaction, us (" + sampled + "noise in brackets)");
        for (String part : parts(group)) {
            table.time(partName(part), run -> run.timeSplitMicros().getOrDefault(part, 0.0));
        }
        table.time("total", run -> sum(run.timeSplitMicros()));
        return table.build();
    }

    private static TextTable otherFigures(Group group) {
        WhyText table = new WhyText(group, "Rows and tables");
        Set<String> known = group.baseline().runs().get(0).figures().keySet();
        if (known.contains(Run.OVERTAKES) && hasConflicts(group)) {
            table.row(
                    "overtakes per 1,000 transactions",
                    result -> Figures.brief(1000 * runs(result, Run.OVERTAKES).sum() / result.transactions()));
        }
        if (known.contains(Run.LONGEST_WAIT_MICROS)) {
            table.row(
                    "longest wait for a row, us",
                    result -> Figures.whole(
                            runs(result, Run.LONGEST_WAIT_MICROS).max().orElse(0)));
        }
        table.row(
                "rows changed for each transaction",
                result -> Figures.fixed(
                        (double) (result.count(Counter.ROWS_INSERTED)
                                        + result.count(Counter.ROWS_UPDATED)
                                        + result.count(Counter.ROWS_DELETED))
                                / result.transactions(),
                        2));
        table.row(
                "HOT updates",
                result -> Figures.share(
                        (double) result.count(Counter.ROWS_HOT_UPDATED) / result.count(Counter.ROWS_UPDATED)));
        table.perThousand("slots", result -> result.count(Counter.EPQ_SLOT_CREATE));
        table.perThousand("prunes", result -> result.count(Counter.PRUNES));
        table.perThousand("multixacts", result -> result.count(Counter.MULTIXACTS_CREATED));
        table.perThousand("multixact members", result -> result.count(Counter.MULTIXACT_MEMBERS));
        table.perThousand("deadlocks", result -> result.count(Counter.DEADLOCKS));
        if (group.results().stream().anyMatch(result -> result.count(Counter.DEADLOCKS) > 0)) {
            table.row("time lost to deadlock_timeout, at least", result -> Figures.share(lostToDeadlocks(result)));
        }
        table.perThousand("log flushes", result -> result.count(Counter.WAL_FLUSHES));
        table.perThousand(
                "retries",
                result -> result.runs().stream().mapToLong(Run::retries).sum());
        for (String own : variantsOwnCounters(group)) {
            table.perThousand(own, result -> result.counters().getOrDefault(own, 0L));
        }
        table.row(
                "pages at start/half-way/end",
                result -> Stream.of(0.0, 0.5, 1.0)
                        .map(share -> Figures.whole(Sample.of(result.runs(), run -> run.pagesAt(share))
                                .mean()))
                        .collect(Collectors.joining("/")));
        return table.build();
    }

    /** The share of the clients' time. Each deadlock's victim has waited out the timeout, and others behind it. */
    private static double lostToDeadlocks(Result result) {
        String timeout = result.settings()
                .getOrDefault("set.deadlock_timeout", result.settings().getOrDefault("deadlock-timeout", "1s"));
        double clientSeconds = result.clients()
                * result.runs().stream().mapToDouble(Run::seconds).sum();
        return Math.min(
                1,
                Durations.parse(timeout, TimeUnit.MILLISECONDS).toNanos()
                        / 1e9
                        * result.count(Counter.DEADLOCKS)
                        / clientSeconds);
    }

    /** Names the largest parts of a difference in time that are not noise, for a result whose verdict claims one. */
    public static Optional<String> sentence(Result result, Result baseline) {
        if (result.verdict() == null
                || !result.verdict().claimsADifference()
                || result.timeSplitMicros().isEmpty()) {
            return Optional.empty();
        }
        double total = sum(result.timeSplitMicros()) - sum(baseline.timeSplitMicros());
        ToDoubleFunction<String> difference = part -> micros(result, part) - micros(baseline, part);
        String largest = parts(new Group(List.of(baseline, result))).stream()
                .filter(part ->
                        part.equals(Run.WORK) || Math.abs(difference.applyAsDouble(part)) >= Math.abs(total) / 10)
                .filter(part ->
                        differs(result, baseline, run -> run.timeSplitMicros().getOrDefault(part, 0.0)))
                .sorted(Comparator.comparingDouble(part -> -Math.abs(difference.applyAsDouble(part))))
                .map(part -> shortName(part) + " " + Figures.signed(difference.applyAsDouble(part), 2))
                .collect(Collectors.joining(", "));
        return Optional.of("A transaction takes " + Figures.brief(Math.abs(total)) + " us "
                + (total < 0 ? "less" : "more")
                + (largest.isEmpty() ? ", but no large part of that stands out from the noise" : ": " + largest) + ".");
    }

    private static boolean differs(Result result, Result baseline, ToDoubleFunction<Run> figure) {
        return result.engine().confidence(1).excludesZero(Sample.ofDifferences(baseline.runs(), result.runs(), figure));
    }

    public static List<String> parts(Group group) {
        Stream<String> otherWaits = group.results().stream()
                .flatMap(result -> result.timeSplitMicros().keySet().stream())
                .sorted()
                .filter(part -> !part.equals(Run.RUN_QUEUE))
                .filter(part -> group.results().stream().anyMatch(result -> micros(result, part) >= VISIBLE_MICROS));
        return Stream.of(
                        ALWAYS_SHOWN.stream(),
                        otherWaits,
                        Stream.of(Run.RUN_QUEUE)
                                .filter(part -> group.baseline().engine().isModelled()))
                .flatMap(Function.identity())
                .distinct()
                .toList();
    }

    public static String shortName(String part) {
        return PLAIN_NAMES.getOrDefault(part, part);
    }

    private static String partName(String part) {
        return PLAIN_NAMES.containsKey(part) ? PLAIN_NAMES.get(part) + " (" + part + ")" : part;
    }

    public static double micros(Result result, String part) {
        return result.timeSplitMicros().getOrDefault(part, 0.0);
    }

    private static double sum(Map<String, Double> parts) {
        return parts.values().stream().mapToDouble(Double::doubleValue).sum();
    }

    private static boolean hasConflicts(Group group) {
        return group.results().stream().anyMatch(result -> result.conflicts() > 0);
    }

    private static DoubleStream runs(Result result, String figure) {
        return result.runs().stream().mapToDouble(run -> run.figures().getOrDefault(figure, 0.0));
    }

    private static Set<String> variantsOwnCounters(Group group) {
        return group.results().stream()
                .flatMap(result -> result.counters().keySet().stream())
                .filter(name -> !ENGINE_COUNTERS.contains(name))
                .collect(Collectors.toCollection(TreeSet::new));
    }

    private void perConflict(String name, Counter counter) {
        row(name, result -> Figures.fixed(result.perConflict(counter), 2));
    }

    /** Left out if it is zero for every variant. */
    private void perThousand(String name, ToDoubleFunction<Result> count) {
        if (group.results().stream().anyMatch(result -> count.applyAsDouble(result) > 0)) {
            row(
                    name + " per 1,000 transactions",
                    result -> Figures.brief(1000 * count.applyAsDouble(result) / result.transactions()));
        }
    }

    private void time(String name, ToDoubleFunction<Run> micros) {
        Sample baseline = Sample.of(group.baseline().runs(), micros);
        row(name, result -> {
            Sample own = Sample.of(result.runs(), micros);
            String difference = Figures.signed(own.mean() - baseline.mean(), 2);
            if (result.baseline()) {
                return Figures.fixed(own.mean(), 2);
            }
            return differs(result, group.baseline(), micros) || difference.equals("0.00")
                    ? difference
                    : "(" + difference + ")";
        });
    }

    private void row(String name, Function<Result, String> cell) {
        rows.add(Stream.concat(Stream.of("  " + name), group.results().stream().map(cell))
                .toList());
    }

    private TextTable build() {
        TextTable table = new TextTable(headers);
        rows.forEach(table::row);
        return table;
    }
}
