package io.tuplock.internal.calibration;

import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.function.LongToDoubleFunction;
import java.util.stream.IntStream;

/** Spends a fixed time on each measurement, in several tries. */
final class Stopwatch {
    private static final int TRIES = 9;
    private static final int CALLS_PER_READING = 256;

    private final long nanosPerTry;

    Stopwatch(Duration each) {
        nanosPerTry = each.toNanos() / TRIES;
    }

    /** Nanoseconds per call of a job on one thread. Compiling and other programs only ever add, so the least counts. */
    double least(Runnable job) {
        return IntStream.range(0, TRIES).mapToDouble(i -> time(job)).min().orElseThrow();
    }

    /** For a probe of several threads, which chance can help as well as hinder. It is told how long to run. */
    double median(LongToDoubleFunction probe) {
        return IntStream.range(0, TRIES)
                .mapToDouble(i -> probe.applyAsDouble(nanosPerTry))
                .sorted()
                .toArray()[TRIES / 2];
    }

    private double time(Runnable job) {
        long start = System.nanoTime();
        long cpuAtStart = cpuNanos();
        long calls = 0;
        do {
            for (int i = 0; i < CALLS_PER_READING; i++) {
                job.run();
            }
            calls += CALLS_PER_READING;
        } while (System.nanoTime() - start < nanosPerTry);
        return (double) (cpuNanos() - cpuAtStart) / calls;
    }

    /** The calling thread's, so that time spent without a core does not count. */
    static long cpuNanos() {
        return ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
    }
}
