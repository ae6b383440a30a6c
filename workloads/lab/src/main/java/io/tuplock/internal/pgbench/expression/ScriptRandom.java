package io.tuplock.internal.pgbench.expression;

import java.util.random.RandomGenerator;

/** SplitMix64 with a state that can be put back, because a retried transaction must draw the same numbers again. */
public final class ScriptRandom implements RandomGenerator {
    private static final long GOLDEN_GAMMA = 0x9E3779B97F4A7C15L;

    private static final int ENDS = 5;

    private long state;
    private boolean keepsToEnds;

    ScriptRandom(long seed) {
        state = seed;
    }

    public long state() {
        return state;
    }

    public void restore(long state) {
        this.state = state;
    }

    /** Makes every random function give one of the first three or the last two of its range, so that draws meet. */
    public void keepToEnds(boolean keep) {
        keepsToEnds = keep;
    }

    long narrowed(long offset, long size) {
        return keepsToEnds ? Math.floorMod(nextLong(ENDS) - 2, size) : offset;
    }

    @Override
    public long nextLong() {
        state += GOLDEN_GAMMA;
        long z = (state ^ (state >>> 30)) * 0xBF58476D1CE4E5B9L;
        z = (z ^ (z >>> 27)) * 0x94D049BB133111EBL;
        return z ^ (z >>> 31);
    }
}
