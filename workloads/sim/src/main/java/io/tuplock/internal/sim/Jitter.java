package io.tuplock.internal.sim;

import java.util.SplittableRandom;

/** Stretches or shrinks each stretch of work by up to a tenth, evenly, so that backends do not march in step. */
final class Jitter {
    private static final double SPREAD = 0.1;
    private static final double NANOS_PER_TICK = 1.0 / (1 << Prices.TICK_BITS);

    private final SplittableRandom random;
    private long bits;

    Jitter(long seed) {
        random = new SplittableRandom(seed);
    }

    /** Nanoseconds to the tick, for one stretch of work. */
    double pace() {
        bits = random.nextLong();
        return NANOS_PER_TICK * (1 + (int) bits * (SPREAD * 0x1p-31));
    }

    /** Rounds up or down at random, so that on average nothing is gained or lost. Needs the latest pace. */
    long nanos(long ticks, double pace) {
        return (long) (ticks * pace + (bits >>> 32) * 0x1p-32);
    }

    long nanos(long ticks) {
        return nanos(ticks, pace());
    }
}
