package io.tuplock.internal.results;

import io.tuplock.internal.statistics.Confidence;
import io.tuplock.internal.statistics.Sample;
import io.tuplock.model.Counter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToDoubleFunction;

/** Whether two arms that were given the same job did the same: as many rows for each statement, and no more failures. */
final class SameJob {
    /** These say what does the job, and every other setting may change the job itself. */
    private static final Set<String> MEANS = Set.of(
            "pg-bin", "postgres", "costs", "cost", "cores", "jobs", "protocol", "index", "fillfactor", "flush-latency");

    /** Where the count is a matter of chance, the order of service alone moves it a little. */
    private static final double LEAST_SHARE = 0.02;

    /** The chance that so many misses fall on one of two equal arms, and none on the other, is one in 1,000. */
    private static final int LEAST_MISSES = 10;

    private SameJob() {}

    /** A clause that says how the arm's work differs. */
    static Optional<String> difference(Result arm, Result baseline, Confidence confidence) {
        // Under other code, other rows may be its doing, whatever else differs as well.
        boolean isOtherCode = !arm.variant().equals(baseline.variant())
                || !Objects.equals(
                        arm.settings().get("pg-bin"), baseline.settings().get("pg-bin"));
        if (!arm.workload().equals(baseline.workload()) || !(isOtherCode || job(arm).equals(job(baseline)))) {
            return Optional.empty();
        }
        List<String> statements = new ArrayList<>(baseline.figuresUnder(Run.ROWS));
        statements.retainAll(arm.figuresUnder(Run.ROWS));
        return statements.stream()
                .flatMap(statement -> otherRows(statement, arm, baseline, confidence).stream())
                .findFirst()
                .or(() -> fewerRechecks(arm, baseline))
                .or(() -> moreFailures(arm, baseline, confidence));
    }

    private static Map<String, String> job(Result result) {
        Map<String, String> settings = new HashMap<>(result.settings());
        settings.keySet().removeAll(MEANS);
        return settings;
    }

    private static Optional<String> otherRows(String statement, Result arm, Result baseline, Confidence confidence) {
        ToDoubleFunction<Run> rows = run -> run.figure(Run.ROWS + statement);
        ToDoubleFunction<Run> executions =
                run -> run.figures().getOrDefault(Run.EXECUTIONS + statement, (double) run.transactions());
        double due = total(baseline, rows) / total(baseline, executions);
        double done = total(arm, rows) / total(arm, executions);
        ToDoubleFunction<Run> surplus = run -> rows.applyAsDouble(run) - due * executions.applyAsDouble(run);
        boolean isInvariant =
                due == Math.rint(due) && baseline.runs().stream().allMatch(run -> surplus.applyAsDouble(run) == 0);
        boolean differs = isInvariant
                ? Math.abs(done - due) * Math.min(total(arm, executions), total(baseline, executions))
                        >= LEAST_MISSES * Math.max(1, due)
                : Math.abs(done - due) > LEAST_SHARE * due
                        && confidence.excludesZero(Sample.ofDifferences(baseline.runs(), arm.runs(), surplus));
        return differs
                ? Optional.of(String.format(
                        Locale.ROOT,
                        "%s had %.4g rows each time, and %.4g under %s",
                        statement,
                        done,
                        due,
                        baseline.name()))
                : Optional.empty();
    }

    private static double total(Result result, ToDoubleFunction<Run> figure) {
        return result.runs().stream().mapToDouble(figure).sum();
    }

    /** A conflict ends with no recheck only if the row is gone, which the baseline would have met too, or in an error. */
    private static Optional<String> fewerRechecks(Result arm, Result baseline) {
        long rechecks = arm.count(Counter.EPQ_RECHECK);
        boolean isInvariant = baseline.conflicts() >= LEAST_MISSES
                && baseline.count(Counter.EPQ_RECHECK) >= baseline.conflicts()
                && baseline.count(Counter.ROWS_DELETED) == 0;
        return isInvariant && arm.conflicts() - rechecks - arm.count(Counter.ROLLBACKS) >= LEAST_MISSES
                ? Optional.of(String.format(
                        Locale.ROOT,
                        "it rechecked %,d of its %,d conflicts, and %s all of its own",
                        rechecks,
                        arm.conflicts(),
                        baseline.name()))
                : Optional.empty();
    }

    /** Failed transactions are not in the throughput, so giving up on the slow ones would raise it. */
    private static Optional<String> moreFailures(Result arm, Result baseline, Confidence confidence) {
        ToDoubleFunction<Run> failed = run -> (double) run.failed() / (run.failed() + run.transactions());
        Sample more = Sample.ofDifferences(baseline.runs(), arm.runs(), failed);
        return more.mean() > LEAST_SHARE && confidence.excludesZero(more)
                ? Optional.of(String.format(
                        Locale.ROOT,
                        "%.1f%% of its transactions failed, and %.1f%% under %s (--max-tries 0 retries them all)",
                        100 * Sample.of(arm.runs(), failed).mean(),
                        100 * Sample.of(baseline.runs(), failed).mean(),
                        baseline.name()))
                : Optional.empty();
    }
}
