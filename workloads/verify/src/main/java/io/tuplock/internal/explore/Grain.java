package io.tuplock.internal.explore;

/** Where a backend can be stopped. A {@link Schedule} counts fine steps, so it replays whichever grain found it. */
public enum Grain {
    /** Before everything that another backend could notice, even under a latch. */
    FINE,
    /**
     * Before a statement, on waking, and before taking a latch while holding none. A variant's steps are whole numbers
     * of these. Housekeeping is done, but its order is not varied: hint bits, looks at the commit log and at the
     * horizon, and the unlatched look that decides whether to try pruning.
     */
    COARSE
}
