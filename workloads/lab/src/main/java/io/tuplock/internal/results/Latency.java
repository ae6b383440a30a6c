package io.tuplock.internal.results;

import org.HdrHistogram.Histogram;

/** A transaction's time as its client sees it, retries included, in microseconds. */
public record Latency(double mean, double p50, double p90, double p99, double p999, double max) {
    public static Latency ofNanos(Histogram nanos) {
        return new Latency(
                nanos.getMean() / 1e3,
                nanos.getValueAtPercentile(50) / 1e3,
                nanos.getValueAtPercentile(90) / 1e3,
                nanos.getValueAtPercentile(99) / 1e3,
                nanos.getValueAtPercentile(99.9) / 1e3,
                nanos.getMaxValue() / 1e3);
    }
}
