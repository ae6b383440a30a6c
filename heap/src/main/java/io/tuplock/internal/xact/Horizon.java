package io.tuplock.internal.xact;

import io.tuplock.internal.runtime.Proc;

/**
 * One backend's idea of which deleted versions nobody can see any more, like GlobalVisState. Computing the horizon
 * reads every backend's entry, so it keeps two bounds and computes only for an xid between them.
 *
 * <p>The bounds have 64 bits, so that they stay true however long the backend is idle.
 */
public final class Horizon {
    private final ProcArray procArray;
    private final Proc proc;
    /** Every earlier xid is removable. */
    private long maybeNeeded = Long.MIN_VALUE;
    /** Neither this xid nor any later one is taken to be. */
    private long definitelyNeeded;

    /** A horizon seen while taking a snapshot. It serves only to skip work, and never decides what is pruned. */
    private long glimpsed = Long.MIN_VALUE;

    /** How often the horizon has been too old for {@link #isKnownRemovable} since it was last glimpsed. */
    private long doubts;

    private long recentXmin;
    private long recentXminAtLastUpdate = -1;

    Horizon(ProcArray procArray, Proc proc) {
        this.procArray = procArray;
        this.proc = proc;
    }

    /** Whether every snapshot sees that this xid has ended. It may say no when the answer has just become yes. */
    public boolean isRemovable(int xid) {
        long full = Xid.widen(xid, definitelyNeeded);
        if (full >= maybeNeeded && full < definitelyNeeded && recentXmin != recentXminAtLastUpdate) {
            update();
        }
        return full < maybeNeeded;
    }

    /** As {@link #isRemovable}, but it never computes the horizon, so the runtime sees nothing of it. */
    public boolean isKnownRemovable(int xid) {
        boolean known = Xid.widen(xid, definitelyNeeded) < Math.max(maybeNeeded, glimpsed);
        doubts += known ? 0 : 1;
        return known;
    }

    /** Computes the horizon now. */
    public int update() {
        maybeNeeded = Math.max(maybeNeeded, procArray.horizon(proc));
        definitelyNeeded = Math.max(definitelyNeeded, maybeNeeded);
        recentXminAtLastUpdate = recentXmin;
        return (int) maybeNeeded;
    }

    /** Whether the xid is known to have ended without asking anyone. */
    boolean endedBeforeLatestSnapshot(int xid) {
        return Xid.widen(xid, definitelyNeeded) < definitelyNeeded;
    }

    /** Needs ProcArrayLock. It looks only once the doubts have cost about as much as looking does. */
    void glimpse(int backends) {
        if (doubts > backends) {
            doubts = 0;
            glimpsed = procArray.peekHorizon();
        }
    }

    void tookSnapshot(Snapshot snapshot) {
        recentXmin = Xid.widen(snapshot.xmin, snapshot.fullXmax);
        definitelyNeeded = Math.max(definitelyNeeded, recentXmin);
    }
}
