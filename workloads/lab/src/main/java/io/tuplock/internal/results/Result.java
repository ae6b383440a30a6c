package io.tuplock.internal.results;

import io.tuplock.internal.statistics.Change;
import io.tuplock.internal.statistics.Sample;
import io.tuplock.internal.statistics.Verdict;
import io.tuplock.model.Counter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The runs of one variant on one workload and engine, summed up. The components are those of {@link Run}: counts are
 * totals, and rates and times are means over the runs.
 *
 * @param settings every option that shaped the runs, by its long name without dashes, such as {@code cores}
 * @param setUp the same in a few sentences, for under a heading
 * @param baseline whether the others on this workload and engine are compared with this one
 * @param change in throughput. Absent for the baseline, and where there are too few runs for an interval
 * @param verdict absent for the baseline
 * @param precisionPercent the half-width of interval that its runs aimed for, if any
 */
public record Result(
        EngineKind engine,
        String workload,
        String variant,
        int clients,
        Map<String, String> settings,
        List<String> setUp,
        boolean baseline,
        long transactions,
        double tps,
        Latency latencyMicros,
        Map<String, Long> counters,
        Map<String, Long> conflictCounters,
        Map<String, Double> timeSplitMicros,
        @Nullable Change change,
        @Nullable Verdict verdict,
        @Nullable Double precisionPercent,
        List<Run> runs) {

    /** Sums up at least one run, as a baseline. */
    public static Result of(
            EngineKind engine,
            String workload,
            String variant,
            int clients,
            Map<String, String> settings,
            List<Run> runs) {
        return of(engine, workload, variant, clients, settings, List.of(), runs);
    }

    public static Result of(
            EngineKind engine,
            String workload,
            String variant,
            int clients,
            Map<String, String> settings,
            List<String> setUp,
            List<Run> runs) {
        Map<String, Double> timeSplit = new LinkedHashMap<>();
        for (Run run : runs) {
            run.timeSplitMicros().forEach((part, micros) -> timeSplit.merge(part, micros / runs.size(), Double::sum));
        }
        return new Result(
                engine,
                workload,
                variant,
                clients,
                settings,
                setUp,
                true,
                runs.stream().mapToLong(Run::transactions).sum(),
                Sample.of(runs, Run::tps).mean(),
                Latency.over(runs.stream().map(Run::latencyMicros).toList()),
                totals(runs, Run::counters),
                totals(runs, Run::conflictCounters),
                timeSplit,
                null,
                null,
                null,
                List.copyOf(runs));
    }

    /** This result, judged against another as one of {@code comparisons} that share that baseline. */
    public Result against(Result other, int comparisons, double tolerancePercent) {
        boolean enoughRuns = Math.min(runs.size(), other.runs.size()) >= engine.fewestRuns()
                && Change.canCompare(other.throughput(), throughput());
        Change found = enoughRuns ? Change.between(other.throughput(), throughput(), comparisons) : null;
        return with(
                settings,
                found,
                found == null ? Verdict.UNRESOLVED : Verdict.of(found, tolerancePercent),
                precisionPercent);
    }

    public Result asBaseline() {
        return with(settings, null, null, precisionPercent);
    }

    public Result withSettings(Map<String, String> others) {
        return with(others, change, verdict, precisionPercent);
    }

    /** With the precision that was aimed for, or 0 for none. */
    public Result withPrecision(double percent) {
        return with(settings, change, verdict, percent == 0 ? null : percent);
    }

    /** Whether its interval is wider than was aimed for, or it has too few runs for one. */
    public boolean missesPrecision() {
        return !baseline && precisionPercent != null && (change == null || change.margin() > precisionPercent);
    }

    private Result with(
            Map<String, String> settings,
            @Nullable Change change,
            @Nullable Verdict verdict,
            @Nullable Double precisionPercent) {
        return new Result(
                engine,
                workload,
                variant,
                clients,
                settings,
                setUp,
                verdict == null,
                transactions,
                tps,
                latencyMicros,
                counters,
                conflictCounters,
                timeSplitMicros,
                change,
                verdict,
                precisionPercent,
                runs);
    }

    public Sample throughput() {
        return Sample.of(runs, Run::tps);
    }

    public long count(Counter counter) {
        return counters.getOrDefault(counter.label(), 0L);
    }

    public long conflicts() {
        return count(Counter.TM_UPDATED);
    }

    /** The share, from 0 to 1, of updates and deletes that found their row updated by another transaction. */
    public double conflictShare() {
        // A conflict that passes its recheck calls heap_update a second time, which is still the same update.
        long calls = count(Counter.HEAP_UPDATE) + count(Counter.HEAP_DELETE);
        long firstCalls = calls - Math.min(conflicts(), count(Counter.EPQ_RECHECK));
        long changed = count(Counter.ROWS_UPDATED) + count(Counter.ROWS_DELETED);
        return conflicts() == 0 ? 0 : (double) conflicts() / Math.max(conflicts(), Math.max(firstCalls, changed));
    }

    /** What the transactions that met a conflict counted, per conflict. Not a number if there was none. */
    public double perConflict(Counter counter) {
        return (double) conflictCounters.getOrDefault(counter.label(), 0L) / conflicts();
    }

    private static Map<String, Long> totals(List<Run> runs, Function<Run, Map<String, Long>> counts) {
        Map<String, Long> totals = new LinkedHashMap<>();
        runs.forEach(run -> counts.apply(run).forEach((name, count) -> totals.merge(name, count, Long::sum)));
        return totals;
    }
}
