package io.tuplock.internal.stats;

import io.tuplock.model.Counter;

/** Hears each counted event as it happens, on the backend that does it. It must not wait or take latches. */
@FunctionalInterface
public interface Tracer {
    /**
     * Called when a call begins, a wait is about to, or a page lock has been taken.
     *
     * @param tableId 0 if the event concerns no table
     * @param tid the version concerned; its line is 0 if the event concerns a whole page
     */
    void counted(Counter counter, int tableId, long tid);
}
