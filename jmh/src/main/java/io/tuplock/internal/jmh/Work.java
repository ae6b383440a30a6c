package io.tuplock.internal.jmh;

import io.tuplock.Session;
import io.tuplock.internal.measure.WarmUp;
import io.tuplock.model.Counters;
import java.util.List;
import java.util.stream.Stream;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.profile.InternalProfiler;
import org.openjdk.jmh.results.AggregationPolicy;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.ScalarResult;

/** A JMH profiler that gives the exact counters for each operation. Those that stay at zero are left out. */
public final class Work implements InternalProfiler {
    public static final String UNIT = "#/op";
    /** A result that is there only if it holds. */
    public static final String CUT_OFF = "warm-up cut off";

    // JMH makes its profilers itself, and gives a benchmark no way to them.
    private static volatile List<Session> watched = List.of();
    private static volatile Counters atStart = Counters.ZERO;

    /** Names the sessions whose work is the benchmark's, from now on. */
    static void watch(List<Session> sessions) {
        watched = List.copyOf(sessions);
        atStart = now();
    }

    @Override
    public String getDescription() {
        return "tuplock's counters";
    }

    @Override
    public void beforeIteration(BenchmarkParams benchmark, IterationParams iteration) {
        atStart = now();
    }

    /** The counters also see the operations with which JMH keeps its threads busy before and after the clock. */
    @Override
    public List<ScalarResult> afterIteration(
            BenchmarkParams benchmark, IterationParams iteration, IterationResult result) {
        double operations = (double) result.getMetadata().getAllOps();
        Stream<ScalarResult> counters = now().minus(atStart).asMap().entrySet().stream()
                .filter(count -> count.getValue() != 0)
                .map(count ->
                        new ScalarResult(count.getKey(), count.getValue() / operations, UNIT, AggregationPolicy.AVG));
        ScalarResult cutOff = new ScalarResult(CUT_OFF, 1, "forks", AggregationPolicy.MAX);
        return Stream.concat(counters, Stream.of(cutOff).filter(unused -> WarmUp.wasCutOff()))
                .toList();
    }

    private static Counters now() {
        return watched.stream().map(Session::counters).reduce(Counters.ZERO, Counters::plus);
    }
}
