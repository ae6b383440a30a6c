package io.tuplock.internal.sim;

import java.util.SplittableRandom;

/** Stretches or shrinks each stretch of work by up to a tenth, evenly, so that backends do not march in step. */
final class Jitter {
    private static final double SPREAD = 0.1;
    private static final double NANOS_PER_TICK = 1.0 / (1 << Prices.TICK_BITS);

    private final SplittableRandom random;

    Jitter(long seed) {
        random = new SplittableRandom(seed);
    }

    /** Rounds up or down at random too, so that on average nothing is gained or lost. */
    long nanos(long ticks) {
        long bits = random.nextLong();
        double factor = 1 + (int) bits * (SPREAD * 0x1p-31);
        return (long) (ticks * NANOS_PER_TICK * factor + (bits >>> 32) * 0x1p-32);
    }
}
