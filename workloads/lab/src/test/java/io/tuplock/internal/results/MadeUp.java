package io.tuplock.internal.results;

import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.HdrHistogram.Histogram;

/** Results that no run gave, for tests of what is said of them. */
public final class MadeUp {
    private MadeUp() {}

    public static Run run(
            double tps,
            Map<String, Long> counters,
            Map<String, Double> timeSplit,
            Map<String, Double> figures,
            long... latencyMicros) {
        Histogram latencies = Histograms.empty();
        LongStream.of(latencyMicros).forEach(micros -> latencies.recordValue(1000 * micros));
        List<Run.Moment> timeline = List.of(new Run.Moment(1, 60, 1), new Run.Moment(2, 100, 3));
        return new Run(
                0,
                100,
                0,
                0,
                2,
                tps,
                Latency.ofNanos(latencies),
                Histograms.encode(latencies),
                counters,
                counters,
                timeSplit,
                figures,
                timeline);
    }

    public static Result result(String variant, int runs, IntFunction<Run> run) {
        return Result.of(
                new Subject(EngineKind.SIM, "high-contention", variant, variant, 50, Map.of("cores", "32"), List.of()),
                IntStream.range(0, runs).mapToObj(run).toList());
    }
}
