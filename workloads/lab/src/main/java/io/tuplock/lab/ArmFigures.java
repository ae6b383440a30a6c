package io.tuplock.lab;

import io.tuplock.internal.results.Result;
import io.tuplock.model.Counter;
import java.time.Duration;

/** What one arm did on one workload, over all its runs. */
public final class ArmFigures {
    private final Result result;

    ArmFigures(Result result) {
        this.result = result;
    }

    public String arm() {
        return result.name();
    }

    public String workload() {
        return result.workload();
    }

    /** True on sim, and false where the figures are measured. */
    public boolean isModelled() {
        return result.engine().isModelled();
    }

    /** Transactions a second. */
    public double tps() {
        return result.tps();
    }

    /** The lower end of the 95% interval of {@link #tps}, or not a number if there were too few runs for one. */
    public double tpsLow() {
        return result.tpsInterval() == null ? Double.NaN : result.tpsInterval().low();
    }

    public double tpsHigh() {
        return result.tpsInterval() == null ? Double.NaN : result.tpsInterval().high();
    }

    /** The share, from 0 to 1, of updates and deletes that met a conflict. Not a number on a real PostgreSQL. */
    public double conflictShare() {
        return result.conflictShare();
    }

    /** A counter's mean for one transaction. Not a number on a real PostgreSQL. */
    public double perTransaction(Counter counter) {
        return perTransaction(counter.label());
    }

    /** The same by its label, such as {@code variant.NAME} for a variant's own. Not a number if nothing counted it. */
    public double perTransaction(String label) {
        Long total = result.counters().get(label);
        return total == null ? Double.NaN : (double) total / result.transactions();
    }

    /** The median of a transaction's time, as its client sees it. */
    public Duration medianLatency() {
        return ofMicros(result.latencyMicros().p50());
    }

    /** The time within which 99% of the transactions ended. */
    public Duration p99Latency() {
        return ofMicros(result.latencyMicros().p99());
    }

    @Override
    public String toString() {
        return arm() + " on " + workload() + ": " + Math.round(tps()) + " tps";
    }

    private static Duration ofMicros(double micros) {
        return Duration.ofNanos(Math.round(1000 * micros));
    }
}
