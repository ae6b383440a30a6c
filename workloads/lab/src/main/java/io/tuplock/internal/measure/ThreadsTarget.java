package io.tuplock.internal.measure;

import io.tuplock.internal.io.Durations;
import io.tuplock.internal.results.EngineKind;
import io.tuplock.internal.results.Run;
import io.tuplock.internal.runtime.LogDevice;
import java.io.Serializable;
import java.time.Duration;
import java.util.Map;

/**
 * This machine, with a thread for each client.
 *
 * @param forks whether each run has a JVM of its own, as it must where variants are compared
 */
public record ThreadsTarget(Duration flushLatency, boolean forks) implements Target, Serializable {
    @Override
    public EngineKind kind() {
        return EngineKind.THREADS;
    }

    @Override
    public Map<String, String> settings() {
        return Map.of("flush-latency", Durations.format(flushLatency));
    }

    @Override
    public String describe() {
        return ", each a thread, on " + Runtime.getRuntime().availableProcessors() + " real cores"
                + (forks ? ", in a fresh JVM for each run. " : ". ") + LogDevice.describe(flushLatency);
    }

    @Override
    public Run run(RunSpec spec, Pulse pulse) throws InterruptedException {
        return forks
                ? Fork.run(new ThreadsTarget(flushLatency, false), spec)
                : Runner.alone(new ThreadsStage(spec.seed(), flushLatency), spec, pulse);
    }
}
