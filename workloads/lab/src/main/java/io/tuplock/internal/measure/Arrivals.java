package io.tuplock.internal.measure;

import java.util.SplittableRandom;

/**
 * When each transaction is due under pgbench's {@code -R}: a Poisson process that all clients draw from, and that does
 * not slow down when they fall behind. Thread-safe, and like {@link Window} it is bookkeeping that the model does not see.
 */
final class Arrivals {
    private final SplittableRandom random;
    private final double meanGapNanos;
    private double dueNanos;

    Arrivals(double rate, long originNanos, long seed) {
        random = new SplittableRandom(seed);
        meanGapNanos = 1e9 / rate;
        dueNanos = (double) originNanos;
    }

    synchronized long nextDueNanos() {
        dueNanos -= meanGapNanos * StrictMath.log1p(-random.nextDouble());
        return (long) dueNanos;
    }
}
