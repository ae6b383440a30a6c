package io.tuplock.internal.sim;

/**
 * How much slower one task is because the caches, the TLB and the branch predictors have forgotten it. The more
 * tasks have had a core since it was last there, the slower is the first stretch of its work.
 */
final class Warmth {
    private final Prices prices;
    private double slowdown;
    private long coldNanos;

    Warmth(Prices prices) {
        this.prices = prices;
    }

    /** A task that takes turns with just one other, as a backend does with its client, is as warm as one ever is. */
    void comeBack(int othersSince, boolean moved) {
        double byOthers = othersSince < 2 ? 0 : prices.firstSlowdown + prices.slowdownPerTask * (othersSince - 1);
        double now = Math.min(prices.mostSlowdown, byOthers + (moved ? prices.slowdownByMove : 0));
        // What it has not yet used since it was last cold is cold still.
        if (now * (double) prices.coldSpanNanos > slowdown * (double) coldNanos) {
            slowdown = now;
            coldNanos = prices.coldSpanNanos;
        }
    }

    /** How long the next work takes, given how long it would with warm caches. */
    long stretch(long nanos) {
        return nanos + (long) (slowdown * (double) Math.min(nanos, coldNanos));
    }

    /** As {@link #stretch}, for work that is now done. */
    long spend(long nanos) {
        long stretched = stretch(nanos);
        coldNanos = Math.max(0, coldNanos - nanos);
        return stretched;
    }
}
