package io.tuplock.internal.sim;

/** A word that cores change with atomic instructions. Each must own its line first, and they get it one at a time. */
class CacheLine {
    static final int NOBODY = -1;

    private int owner = NOBODY;
    private long arrival;

    /** Moves the line to a task's core, and returns the ticks that takes. */
    final long fetch(Task task) {
        int previous = owner;
        owner = task.core;
        if (previous == owner || previous == NOBODY) {
            return 0;
        }
        long now = task.machine.now();
        long queued = Math.max(arrival - now, 0) << Prices.TICK_BITS;
        // The word is loaded and then swapped. If another core is after it too, the line is lost in between.
        long ticks = queued + (queued > 0 ? 2 : 1) * task.machine.prices.cacheLineTransfer;
        arrival = now + Prices.nanos(ticks);
        return ticks;
    }
}
