package io.tuplock.internal.measure;

import io.tuplock.internal.io.Durations;
import io.tuplock.internal.results.EngineKind;
import io.tuplock.internal.results.Run;
import io.tuplock.internal.runtime.LogDevice;
import java.io.Serializable;
import java.time.Duration;
import java.util.Map;
import java.util.TreeMap;

/**
 * This machine, with a thread for each backend.
 *
 * @param jobs the client program's threads, as pgbench's {@code -j}; with none there are no round trips
 * @param forks whether each run has a JVM of its own, as it must where variants are compared
 */
public record ThreadsTarget(int jobs, Duration flushLatency, boolean forks) implements Target, Serializable {
    @Override
    public EngineKind kind() {
        return EngineKind.THREADS;
    }

    @Override
    public Map<String, String> settings() {
        return new TreeMap<>(Map.of("jobs", String.valueOf(jobs), "flush-latency", Durations.format(flushLatency)));
    }

    @Override
    public String describe() {
        String way =
                jobs == 0 ? " with no round trips (-j 0)" : " on " + jobs + " client thread" + (jobs == 1 ? "" : "s");
        return way + "; a thread for each backend, on " + Runtime.getRuntime().availableProcessors() + " real cores"
                + (forks ? ", in a fresh JVM for each run. " : ". ") + LogDevice.describe(flushLatency);
    }

    @Override
    public Run run(RunSpec spec, Pulse pulse) throws InterruptedException {
        if (forks) {
            return Fork.run(new ThreadsTarget(jobs, flushLatency, false), spec);
        }
        try (ThreadsStage stage = new ThreadsStage(spec.seed(), flushLatency)) {
            stage.startClientThreads(jobs, spec.conditions().clients());
            return Runner.alone(stage, spec, pulse);
        }
    }
}
