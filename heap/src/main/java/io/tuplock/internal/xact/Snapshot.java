package io.tuplock.internal.xact;

import java.util.Arrays;

/** Which transactions had not ended at one moment. One backend owns it, and refills it. */
public final class Snapshot {
    private static final int WORTH_MORE_BITS = 8;
    private static final int MAX_RECENT_WORDS = 64;

    int xmin;
    int xmax;
    long fullXmax;
    /** The proc array's count of ended transactions when this was filled. While that stands, so does this. */
    long completions = -1;

    int commandId;
    /** The running xids just before xmax, as a bit set by age. Only older ones are listed, and need a search. */
    private long[] recent = new long[1];

    private int[] running = new int[8];
    private int runningCount;

    /** Every earlier xid had ended. */
    public int xmin() {
        return xmin;
    }

    /** Neither this xid nor any later one had ended. */
    public int xmax() {
        return xmax;
    }

    /** Changes by this transaction's earlier commands are visible. */
    public int commandId() {
        return commandId;
    }

    /** Mirrors XidInMVCCSnapshot. The owner's xids are not listed, so test for them first. */
    public boolean isConcurrent(int xid) {
        if (Xid.precedes(xid, xmin)) {
            return false;
        }
        if (!Xid.precedes(xid, xmax)) {
            return true;
        }
        int age = xmax - 1 - xid;
        if (age / Long.SIZE < recent.length) {
            return (recent[age / Long.SIZE] >>> age & 1) != 0;
        }
        for (int i = 0; i < runningCount; i++) {
            if (running[i] == xid) {
                return true;
            }
        }
        return false;
    }

    /** Makes this see what another does, and returns it. */
    public Snapshot copyFrom(Snapshot other) {
        xmin = other.xmin;
        xmax = other.xmax;
        fullXmax = other.fullXmax;
        completions = other.completions;
        commandId = other.commandId;
        recent = other.recent.clone();
        running = other.running.clone();
        runningCount = other.runningCount;
        return this;
    }

    void reset(long fullXmax, long completions) {
        this.fullXmax = fullXmax;
        this.completions = completions;
        xmax = (int) fullXmax;
        xmin = xmax;
        if (runningCount > WORTH_MORE_BITS && recent.length < MAX_RECENT_WORDS) {
            recent = new long[2 * recent.length];
        }
        Arrays.fill(recent, 0);
        runningCount = 0;
    }

    void addRunning(int xid) {
        if (!Xid.precedes(xid, xmax)) {
            return;
        }
        xmin = Xid.older(xmin, xid);
        int age = xmax - 1 - xid;
        if (age / Long.SIZE < recent.length) {
            recent[age / Long.SIZE] |= 1L << age;
            return;
        }
        if (runningCount == running.length) {
            running = Arrays.copyOf(running, 2 * runningCount);
        }
        running[runningCount++] = xid;
    }
}
