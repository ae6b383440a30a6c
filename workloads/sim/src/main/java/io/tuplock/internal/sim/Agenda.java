package io.tuplock.internal.sim;

import java.util.Arrays;

/**
 * When each busy core next acts, as a tournament tree. An entry packs the time above the core's number, so that
 * finding the earliest is a chain of minima with no branch to mispredict.
 */
final class Agenda {
    private static final int CORE_BITS = Integer.numberOfTrailingZeros(SimConfig.MAX_CORES);
    private static final long EMPTY = Long.MAX_VALUE;

    /** What {@link #firstTime} gives when no core is busy. It is later than any time that can be entered. */
    static final long NEVER = EMPTY >> CORE_BITS;

    private final int leaves;
    private final long[] tree;

    Agenda(int cores) {
        leaves = Integer.highestOneBit(2 * cores - 1);
        tree = new long[2 * leaves];
        Arrays.fill(tree, EMPTY);
    }

    long firstTime() {
        return tree[1] >> CORE_BITS;
    }

    int firstCore() {
        return (int) tree[1] & (SimConfig.MAX_CORES - 1);
    }

    void set(int core, long time) {
        update(core, time << CORE_BITS | core);
    }

    void clear(int core) {
        update(core, EMPTY);
    }

    private void update(int core, long entry) {
        long earliest = entry;
        for (int node = leaves + core; node > 1; node >>= 1) {
            tree[node] = earliest;
            long lead = tree[node ^ 1] - earliest;
            earliest += lead & (lead >> 63);
        }
        tree[1] = earliest;
    }
}
