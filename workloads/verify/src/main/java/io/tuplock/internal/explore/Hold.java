package io.tuplock.internal.explore;

import org.jspecify.annotations.Nullable;

/** A backend's latches, newest first. {@code since} is the transition that took this one. */
record Hold(
        ExploreLatch latch,
        boolean exclusive,
        int since,
        @Nullable Hold earlier) {
    static @Nullable Hold without(@Nullable Hold holds, ExploreLatch latch) {
        if (holds == null) {
            throw new IllegalStateException("releasing " + latch + ", which is not held");
        }
        return holds.latch == latch
                ? holds.earlier
                : new Hold(holds.latch, holds.exclusive, holds.since, without(holds.earlier, latch));
    }

    /** The hold among these that keeps out a backend at this stop, if any. */
    static @Nullable Hold blocking(@Nullable Hold holds, Stop stop) {
        for (Hold hold = holds; hold != null && stop.waitsForLatch(); hold = hold.earlier) {
            if (hold.latch.key == stop.key() && (hold.exclusive || stop.kind() == Stop.Kind.EXCLUSIVE_LATCH)) {
                return hold;
            }
        }
        return null;
    }
}
