package io.tuplock.internal.jmh.forks;

import io.tuplock.internal.jmh.Work;
import io.tuplock.internal.results.Histograms;
import io.tuplock.internal.results.Latency;
import io.tuplock.internal.results.Run;
import io.tuplock.model.Counters;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.HdrHistogram.Histogram;
import org.openjdk.jmh.results.BenchmarkResult;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.results.RunResult;

/** What JMH found in one fork, as a run. */
final class ForkFigures {
    private ForkFigures() {}

    /** JMH times no single operation, so the latencies are each iteration's mean. */
    static Run runOf(RunResult jmh, int round) {
        BenchmarkResult fork = jmh.getBenchmarkResults().iterator().next();
        Map<String, Long> counters = new LinkedHashMap<>();
        Histogram latencies = Histograms.empty();
        long operations = 0;
        for (IterationResult iteration : fork.getIterationResults()) {
            long made = iteration.getMetadata().getAllOps();
            operations += made;
            double score = iteration.getPrimaryResult().getScore();
            if (score > 0) {
                latencies.recordValue(Math.round(1e9 * jmh.getParams().getThreads() / score));
            }
            for (Result<?> each : iteration.getSecondaryResults().values()) {
                if (each.getScoreUnit().equals(Work.UNIT)) {
                    if (counters.isEmpty()) {
                        counters.putAll(Counters.ZERO.asMap());
                    }
                    counters.merge(each.getLabel(), Math.round(each.getScore() * made), Long::sum);
                }
            }
        }
        Map<String, Double> figures = new LinkedHashMap<>();
        if (fork.getIterationResults().size() > 1) {
            figures.put(
                    Run.PROFILED + "bytes allocated",
                    ofTurns(fork, "gc.alloc.rate.norm").getAverage());
            figures.put(
                    Run.PROFILED + "JIT ms, in a run's turns",
                    ofTurns(fork, "compiler.time.profiled").getSum());
        }
        if (fork.getSecondaryResults().containsKey(Work.CUT_OFF)) {
            figures.put(Run.PROFILED + Work.CUT_OFF, 1.0);
        }
        double tps = fork.getPrimaryResult().getScore();
        return new Run(
                round,
                operations,
                0,
                0,
                operations / tps,
                tps,
                Latency.ofNanos(latencies),
                Histograms.encode(latencies),
                counters,
                Map.of(),
                Map.of(),
                figures,
                List.of());
    }

    /** It leaves out the last iteration, which also holds the checks at the end of the run. */
    private static DoubleSummaryStatistics ofTurns(BenchmarkResult fork, String label) {
        return fork.getIterationResults().stream()
                .limit(fork.getIterationResults().size() - 1)
                .map(iteration -> iteration.getSecondaryResults().get(label))
                .mapToDouble(result -> result == null || !Double.isFinite(result.getScore()) ? 0 : result.getScore())
                .summaryStatistics();
    }
}
