package io.tuplock.internal.sim;

import io.tuplock.internal.runtime.WaitEvent;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Where backends' virtual time went, in nanoseconds. Work, the waits and the run queue add up to the total.
 *
 * <p>A wait lasts from the decision to sleep until the backend runs again, less any time that it spent ready but
 * without a core. Work includes the engine's steps, cache-line transfers, waking others and the server's half of each
 * round trip.
 */
public final class TimeSplit {
    /** Activities are numbered: the wait events, then work. */
    static final int WORK = WaitEvent.values().length;

    static final int ACTIVITIES = WORK + 1;

    public static final TimeSplit ZERO = new TimeSplit(new long[ACTIVITIES], new long[ACTIVITIES]);

    private final long[] spent;
    private final long[] queued;

    TimeSplit(long[] spent, long[] queued) {
        this.spent = spent;
        this.queued = queued;
    }

    public long workNanos() {
        return spent[WORK];
    }

    public long waitNanos(WaitEvent event) {
        return spent[event.ordinal()];
    }

    public long runQueueNanos() {
        return Arrays.stream(queued).sum();
    }

    public long totalNanos() {
        return Arrays.stream(spent).sum() + runQueueNanos();
    }

    /** How long pg_stat_activity would show this event: a woken backend shows it until it gets a core. */
    public long reportedNanos(WaitEvent event) {
        return spent[event.ordinal()] + queued[event.ordinal()];
    }

    public TimeSplit plus(TimeSplit other) {
        return new TimeSplit(sum(spent, other.spent), sum(queued, other.queued));
    }

    private static long[] sum(long[] a, long[] b) {
        return IntStream.range(0, ACTIVITIES).mapToLong(i -> a[i] + b[i]).toArray();
    }
}
