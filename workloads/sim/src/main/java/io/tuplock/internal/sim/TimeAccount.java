package io.tuplock.internal.sim;

import java.util.Arrays;

/** Books each nanosecond of one task to what it was doing. */
final class TimeAccount {
    private final long[] spent = new long[TimeSplit.ACTIVITIES];
    private final long[] queued = new long[TimeSplit.ACTIVITIES];
    private int activity = TimeSplit.WORK;
    private boolean inRunQueue;
    private boolean open;
    private long since;

    void setOpen(boolean isOpen, long now) {
        book(now);
        open = isOpen;
    }

    void setActivity(int next, long now) {
        book(now);
        activity = next;
    }

    void setInRunQueue(boolean waiting, long now) {
        book(now);
        inRunQueue = waiting;
    }

    void reset(long now) {
        since = now;
        Arrays.fill(spent, 0);
        Arrays.fill(queued, 0);
    }

    TimeSplit split(long now) {
        book(now);
        return new TimeSplit(spent.clone(), queued.clone());
    }

    private void book(long now) {
        if (open) {
            (inRunQueue ? queued : spent)[activity] += now - since;
        }
        since = now;
    }
}
