package io.tuplock.internal.xact;

import io.tuplock.internal.memory.OffHeap;
import io.tuplock.internal.runtime.EngineRuntime;
import io.tuplock.internal.runtime.Latch;
import io.tuplock.internal.runtime.LatchKind;
import io.tuplock.internal.runtime.Occupancy;
import io.tuplock.internal.runtime.Proc;
import io.tuplock.internal.runtime.SharedState;
import io.tuplock.internal.runtime.Step;
import io.tuplock.model.SqlState;
import io.tuplock.model.TuplockException;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Gives out xids, and knows which are running.
 *
 * <p>An xid enters under XidGenLock and leaves under ProcArrayLock, exclusive. A reader under ProcArrayLock may miss an
 * xid that is just entering. That is harmless: no later xid can have ended yet, so it lies at or above the reader's
 * xmax. Every subxid is listed, so no log of parents is needed.
 */
public final class ProcArray implements Occupancy {
    public static final int MAX_BACKENDS = 10_000;
    /** As in PostgreSQL, xids stop three million short of the point where old ones would seem to lie ahead. */
    private static final int MAX_XID_AGE = Integer.MAX_VALUE - 3_000_000;

    private static final int BLAMELESS_FRACTION = 16;

    private final Latch procArrayLock;
    private final Latch xidGenLock;
    private final SharedState xmins;
    private final CommitLog commitLog;
    private final AtomicInteger backendsWithSubxids = new AtomicInteger();

    // Replaced under both latches. The xids are dense so that a snapshot reads few cache lines.
    private int[] xids = new int[8];
    private @Nullable ProcEntry[] entries = new ProcEntry[8];
    private int slotsInUse;

    private final XidCounters counters;

    public ProcArray(EngineRuntime runtime, OffHeap memory, int firstXid) {
        procArrayLock = runtime.newLatch(LatchKind.PROC_ARRAY, 0);
        xidGenLock = runtime.newLatch(LatchKind.XID_GEN, 0);
        xmins = runtime.newSharedState(SharedState.Kind.BACKEND_XMIN, 0);
        commitLog = new CommitLog(runtime, memory, firstXid);
        counters = XidCounters.from(firstXid);
    }

    public CommitLog commitLog() {
        return commitLog;
    }

    @Override
    public int backends() {
        return slotsInUse;
    }

    @Override
    public boolean hasInTransaction(int backends) {
        @Nullable ProcEntry[] all = entries;
        int[] running = xids;
        int found = 0;
        for (int slot = Math.min(slotsInUse, Math.min(all.length, running.length)) - 1;
                slot >= 0 && found < backends;
                slot--) {
            ProcEntry entry = all[slot];
            found += entry != null && (running[slot] != Xid.NONE || entry.xmin != Xid.NONE) ? 1 : 0;
        }
        return found == backends;
    }

    ProcEntry add(Proc proc) {
        procArrayLock.acquireExclusive(proc);
        xidGenLock.acquireExclusive(proc);
        try {
            int slot = 0;
            while (slot < slotsInUse && entries[slot] != null) {
                slot++;
            }
            if (slot == MAX_BACKENDS) {
                throw new TuplockException(
                        SqlState.TOO_MANY_CONNECTIONS, "too many sessions: the limit is " + MAX_BACKENDS);
            }
            if (slot == xids.length) {
                xids = Arrays.copyOf(xids, 2 * slot);
                entries = Arrays.copyOf(entries, 2 * slot);
            }
            slotsInUse = Math.max(slotsInUse, slot + 1);
            ProcEntry entry = new ProcEntry(proc, slot);
            entries[slot] = entry;
            return entry;
        } finally {
            xidGenLock.releaseExclusive(proc);
            procArrayLock.releaseExclusive(proc);
        }
    }

    void remove(ProcEntry me) {
        assert me.xmin == Xid.NONE && me.subxidCount == 0 : me.proc.name() + " leaves with a snapshot or a subxid";
        procArrayLock.acquireExclusive(me.proc);
        entries[me.slot] = null;
        while (slotsInUse > 0 && entries[slotsInUse - 1] == null) {
            slotsInUse--;
        }
        procArrayLock.releaseExclusive(me.proc);
    }

    /** Mirrors GetNewTransactionId. */
    int assignXid(ProcEntry me, boolean isSubtransaction) {
        xidGenLock.acquireExclusive(me.proc);
        try {
            int xid = (int) counters.nextXid;
            if (xid - commitLog.oldestXid() >= MAX_XID_AGE) {
                throw new TuplockException(
                        SqlState.PROGRAM_LIMIT_EXCEEDED,
                        "no more transaction ids until vacuum has frozen every table" + describeOldestHolder());
            }
            assert isSubtransaction == (xids[me.slot] != Xid.NONE) : "a top xid comes once, and before any subxid";
            commitLog.extendTo(me.proc, xid);
            counters.nextXid = Xid.next(counters.nextXid);
            if (!isSubtransaction) {
                xids[me.slot] = xid;
            } else {
                if (me.subxidCount == 0) {
                    backendsWithSubxids.incrementAndGet();
                }
                me.addSubxid(xid);
            }
            return xid;
        } finally {
            xidGenLock.releaseExclusive(me.proc);
        }
    }

    /** Ends {@code xid}, a top xid or a subxid, and the subxids after it. A top xid leaves {@code xmin} in its place. */
    void end(ProcEntry me, int xid, int xmin) {
        procArrayLock.acquireExclusive(me.proc);
        assert xids[me.slot] == xid || me.indexOfSubxid(xid) >= 0 : "xid " + xid + " is not this backend's to end";
        int latest = xid;
        int subxidCount = me.subxidCount;
        if (subxidCount > 0) {
            latest = me.subxids[subxidCount - 1];
            me.subxidCount = Math.max(0, me.indexOfSubxid(xid));
            if (me.subxidCount == 0) {
                backendsWithSubxids.decrementAndGet();
            }
        }
        if (xids[me.slot] == xid) {
            xids[me.slot] = Xid.NONE;
            me.setXmin(xmin);
        }
        counters.xmax = Math.max(counters.xmax, Xid.next(Xid.widen(latest, counters.xmax)));
        counters.completions++;
        procArrayLock.releaseExclusive(me.proc);
    }

    /** Accounts for a snapshot that PostgreSQL takes and never reads with. */
    void passForSnapshot(Proc proc) {
        proc.charge(Step.SNAPSHOT);
        procArrayLock.pass(proc, false);
    }

    /** Mirrors GetSnapshotData, which also skips the work if no transaction has ended since. */
    void fill(ProcEntry me, Snapshot snapshot, Horizon horizon) {
        procArrayLock.acquireShared(me.proc);
        me.proc.charge(Step.SNAPSHOT);
        if (snapshot.completions != counters.completions) {
            snapshot.reset(counters.xmax, counters.completions);
            boolean anySubxids = backendsWithSubxids.get() > 0;
            for (int slot = 0; slot < slotsInUse; slot++) {
                int xid = xids[slot];
                if (slot == me.slot) {
                    snapshot.xmin = Xid.older(snapshot.xmin, xid);
                } else if (xid != Xid.NONE) {
                    snapshot.addRunning(xid);
                    if (anySubxids) {
                        addSubxids(entries[slot], snapshot);
                    }
                }
            }
            me.proc.charge(Step.SNAPSHOT_PER_TRANSACTION, slotsInUse);
        }
        if (me.xmin == Xid.NONE) {
            me.setXmin(snapshot.xmin);
        }
        assert !Xid.precedes(snapshot.xmin, me.xmin) : "the snapshot needs more than this backend holds back";
        horizon.glimpse(slotsInUse);
        procArrayLock.releaseShared(me.proc);
    }

    /** Moves a backend's xmin forward, or clears it. Either is safe without the latch. Mirrors SnapshotResetXmin. */
    void advanceXmin(ProcEntry me, int xmin) {
        assert xmin == Xid.NONE || (me.xmin != Xid.NONE && !Xid.precedes(xmin, me.xmin)) : "xmin goes back";
        if (me.xmin != xmin) {
            xmins.beforeWrite(me.proc);
            me.setXmin(xmin);
        }
    }

    /** The top xid of the running transaction that {@code xid} belongs to, or none if it has ended. */
    int runningTopXid(Proc proc, int xid) {
        procArrayLock.acquireShared(proc);
        int top = peekRunningTopXid(xid);
        // PostgreSQL needs no search for an xid after the last that ended, and stops at a match.
        int read = top == Xid.NONE ? slotsInUse : Xid.precedes(xid, (int) counters.xmax) ? slotsInUse / 2 : 0;
        proc.charge(Step.SNAPSHOT_PER_TRANSACTION, read);
        procArrayLock.releaseShared(proc);
        return top;
    }

    /** Reads without the latch, for checks of an engine in which nobody is running. */
    public int peekRunningTopXid(int xid) {
        if (xid == Xid.NONE) {
            return Xid.NONE;
        }
        boolean anySubxids = backendsWithSubxids.get() > 0;
        for (int slot = 0; slot < slotsInUse; slot++) {
            ProcEntry entry = anySubxids ? entries[slot] : null;
            if (xids[slot] == xid || (entry != null && entry.indexOfSubxid(xid) >= 0)) {
                return xids[slot];
            }
        }
        return Xid.NONE;
    }

    /** The oldest xid that anyone may still count as running, in 64 bits. Mirrors ComputeXidHorizons. */
    long horizon(Proc proc) {
        procArrayLock.acquireShared(proc);
        xmins.beforeReadOf(proc, slotsInUse);
        long horizon = peekHorizon();
        proc.charge(Step.SNAPSHOT_PER_TRANSACTION, slotsInUse);
        procArrayLock.releaseShared(proc);
        return horizon;
    }

    /** Needs ProcArrayLock. */
    long peekHorizon() {
        int oldest = (int) counters.xmax;
        for (int slot = 0; slot < slotsInUse; slot++) {
            oldest = Xid.older(oldest, oldestXidOf(slot));
        }
        return Xid.widen(oldest, counters.xmax);
    }

    /** Forgets the outcomes of xids that no table mentions any more. */
    public void truncateCommitLog(Proc proc, int oldestNeeded) {
        xidGenLock.acquireExclusive(proc);
        commitLog.truncateBefore(proc, oldestNeeded);
        xidGenLock.releaseExclusive(proc);
    }

    /** Reads without the latch, for reports. */
    public int peekNextXid() {
        return (int) counters.nextXid;
    }

    /** The end of an error message, naming whoever holds vacuum far back. It takes no latch, so it is a best guess. */
    public String describeOldestHolder() {
        String holder = "";
        int oldestAge = 0;
        int open = 0;
        for (ProcEntry entry : entries) {
            int xid = entry == null ? Xid.NONE : oldestXidOf(entry.slot);
            open += xid == Xid.NONE ? 0 : 1;
            if (entry != null && xid != Xid.NONE && (int) counters.nextXid - xid > oldestAge) {
                oldestAge = (int) counters.nextXid - xid;
                holder = entry.proc.name();
            }
        }
        // Running side by side explains some age. But where transactions are few and large, a few fill the memory.
        int blameless = Math.min(MAX_BACKENDS, ((int) counters.nextXid - commitLog.oldestXid()) / BLAMELESS_FRACTION);
        return oldestAge > Math.max(open, blameless)
                ? "; the open transaction of " + holder + " has held back vacuum for " + oldestAge + " transactions"
                : "";
    }

    private int oldestXidOf(int slot) {
        ProcEntry entry = entries[slot];
        return entry == null ? Xid.NONE : Xid.older(xids[slot], entry.xmin);
    }

    private static void addSubxids(@Nullable ProcEntry entry, Snapshot snapshot) {
        for (int i = 0; entry != null && i < entry.subxidCount; i++) {
            snapshot.addRunning(entry.subxids[i]);
        }
    }
}
