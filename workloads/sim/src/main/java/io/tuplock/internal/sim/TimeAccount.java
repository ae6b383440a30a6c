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
    private long total;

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
        total = 0;
        Arrays.fill(spent, 0);
        Arrays.fill(queued, 0);
    }

    TimeSplit split(long now) {
        book(now);
        return new TimeSplit(spent.clone(), queued.clone());
    }

    long workNanos(long now) {
        book(now);
        return spent[TimeSplit.WORK];
    }

    long totalNanos(long now) {
        book(now);
        return total;
    }

    private void book(long now) {
        if (open) {
            total += now - since;
            (inRunQueue ? queued : spent)[activity] += now - since;
        }
        since = now;
    }
}
