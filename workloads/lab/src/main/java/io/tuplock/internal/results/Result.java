package io.tuplock.internal.results;

import io.tuplock.internal.statistics.Bounds;
import io.tuplock.internal.statistics.Confidence;
import io.tuplock.internal.statistics.Estimate;
import io.tuplock.internal.statistics.Ratio;
import io.tuplock.internal.statistics.Sample;
import io.tuplock.internal.statistics.Verdict;
import io.tuplock.model.Counter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The runs of one arm, summed up. It begins with the components of its {@link Subject}, and goes on with those of {@link
 * Run}: counts are totals, percentiles are those of all transactions, and the rest are means over the runs.
 *
 * @param group the number of its comparison within the file. Format 1 has none, nor an {@code arm}
 * @param baseline whether the others of its group are compared with this one
 * @param change in throughput. Absent for the baseline, with too few runs, and for an arm that did another job
 * @param verdict absent for the baseline
 * @param withheld why the verdict is not the one that the interval alone would give
 * @param precisionPercent the half-width of interval that its runs aimed for, if any
 */
public record Result(
        @Nullable Integer group,
        EngineKind engine,
        String workload,
        @Nullable String arm,
        String variant,
        int clients,
        Map<String, String> settings,
        List<String> setUp,
        boolean baseline,
        long transactions,
        double tps,
        @Nullable Bounds tpsInterval,
        Latency latencyMicros,
        @Nullable Map<String, Bounds> latencyIntervals,
        Map<String, Long> counters,
        Map<String, Long> conflictCounters,
        Map<String, Double> timeSplitMicros,
        @Nullable Estimate change,
        @Nullable Verdict verdict,
        @Nullable String withheld,
        @Nullable Double precisionPercent,
        List<Run> runs) {

    /** Sums up at least one run, as a baseline. */
    public static Result of(Subject subject, List<Run> runs) {
        Map<String, Double> timeSplit = new LinkedHashMap<>();
        for (Run run : runs) {
            run.timeSplitMicros().forEach((part, micros) -> timeSplit.merge(part, micros / runs.size(), Double::sum));
        }
        Sample tps = Sample.of(runs, Run::tps);
        Histograms latencies = new Histograms(runs);
        Confidence confidence = subject.engine().confidence(1);
        boolean enough = runs.size() >= confidence.fewest();
        double margin = enough ? confidence.margin(tps) : 0;
        return new Result(
                null,
                subject.engine(),
                subject.workload(),
                subject.arm(),
                subject.variant(),
                subject.clients(),
                subject.settings(),
                Stream.concat(subject.setUp().stream(), runs.get(0).figuresUnder(Run.PLAN))
                        .toList(),
                true,
                runs.stream().mapToLong(Run::transactions).sum(),
                tps.mean(),
                enough ? new Bounds(Math.max(0, tps.mean() - margin), tps.mean() + margin) : null,
                latencies.latency(),
                enough ? latencies.intervals(confidence) : null,
                totals(runs, Run::counters),
                totals(runs, Run::conflictCounters),
                timeSplit,
                null,
                null,
                null,
                null,
                List.copyOf(runs));
    }

    /** The arm's name. In format 1 every arm was a variant. */
    public String name() {
        return Objects.requireNonNullElse(arm, variant);
    }

    /** This result, judged against another as one of {@code comparisons} that share that baseline. */
    public Result against(Result other, int comparisons, double tolerancePercent) {
        Judgement judged = Judgement.of(this, other, comparisons, tolerancePercent);
        return with(group, settings, judged.change(), judged.verdict(), judged.withheld(), precisionPercent);
    }

    /** Its throughput over another's. */
    public Optional<Ratio> ratioTo(Result other) {
        return Ratio.of(other.runs, runs, Run::tps, engine.confidence(1));
    }

    public Result asBaseline() {
        return with(group, settings, null, null, null, precisionPercent);
    }

    Result inGroup(int number) {
        return with(number, settings, change, verdict, withheld, precisionPercent);
    }

    /** With these settings added to its own. */
    public Result withSettings(Map<String, String> more) {
        Map<String, String> all = new LinkedHashMap<>(settings);
        all.putAll(more);
        return with(group, all, change, verdict, withheld, precisionPercent);
    }

    /** With the precision that was aimed for, or 0 for none. */
    public Result withPrecision(double percent) {
        return with(group, settings, change, verdict, withheld, percent == 0 ? null : percent);
    }

    /** Whether its interval is wider than was aimed for, or it has too few runs for one. */
    public boolean missesPrecision() {
        return !baseline
                && verdict != Verdict.INCOMPARABLE
                && precisionPercent != null
                && (change == null || change.margin() > precisionPercent);
    }

    private Result with(
            @Nullable Integer group,
            Map<String, String> settings,
            @Nullable Estimate change,
            @Nullable Verdict verdict,
            @Nullable String withheld,
            @Nullable Double precisionPercent) {
        return new Result(
                group,
                engine,
                workload,
                name(),
                variant,
                clients,
                settings,
                setUp,
                verdict == null,
                transactions,
                tps,
                tpsInterval,
                latencyMicros,
                latencyIntervals,
                counters,
                conflictCounters,
                timeSplitMicros,
                change,
                verdict,
                withheld,
                precisionPercent,
                runs);
    }

    /** The mean over the runs of one of their figures. */
    public double figure(String name) {
        return Sample.of(runs, run -> run.figure(name)).mean();
    }

    /** What follows the prefix, in the name of each figure of any run that has it. */
    public List<String> figuresUnder(String prefix) {
        return runs.stream().flatMap(run -> run.figuresUnder(prefix)).distinct().toList();
    }

    public long count(Counter counter) {
        return counters.getOrDefault(counter.label(), 0L);
    }

    public long conflicts() {
        return count(Counter.TM_UPDATED);
    }

    /**
     * The share, from 0 to 1, of updates and deletes that found their row updated by another transaction. Not a number
     * where nothing counted them, as on a real server.
     */
    public double conflictShare() {
        if (!counters.containsKey(Counter.TM_UPDATED.label())) {
            return Double.NaN;
        }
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
