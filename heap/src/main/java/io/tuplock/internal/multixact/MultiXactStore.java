package io.tuplock.internal.multixact;

import io.tuplock.internal.memory.OffHeap;
import io.tuplock.internal.memory.Slru;
import io.tuplock.internal.runtime.EngineRuntime;
import io.tuplock.internal.runtime.Latch;
import io.tuplock.internal.runtime.LatchKind;
import io.tuplock.internal.runtime.Proc;
import io.tuplock.internal.xact.Xid;
import io.tuplock.model.SqlState;
import io.tuplock.model.TuplockException;

/** Every multixact that a table may still mention, like pg_multixact. Ids wrap around as xids do, skipping 0. */
public final class MultiXactStore {
    /** Keeps ids and member positions well within the half circle in which they can be compared. */
    private static final int MAX_LIVE_MEMBERS = 1 << 30;

    private final Latch latch;

    // PostgreSQL's locks for reading, which are here for the model alone.
    private final Latch offsetsLock;
    private final Latch membersLock;
    /** For each multixact, the position of its first member above the number of members. */
    private final Slru offsets;

    private final Slru members;
    private int nextId;
    private int nextPosition;
    private int oldestId;
    private int oldestPosition;
    /** Every earlier multixact has only members that all snapshots see as ended. */
    private int firstUnsettledId;

    public MultiXactStore(EngineRuntime runtime, OffHeap memory, int firstId) {
        latch = runtime.newLatch(LatchKind.MULTIXACT, 0);
        offsetsLock = runtime.newLatch(LatchKind.MULTIXACT, 1);
        membersLock = runtime.newLatch(LatchKind.MULTIXACT, 2);
        offsets = new Slru(memory, Long.BYTES, firstId);
        members = new Slru(memory, Long.BYTES, 0);
        nextId = firstId;
        oldestId = firstId;
        firstUnsettledId = firstId;
    }

    int create(Proc proc, Members set) {
        latch.acquireExclusive(proc);
        try {
            if (nextPosition - oldestPosition > MAX_LIVE_MEMBERS) {
                throw new TuplockException(
                        SqlState.PROGRAM_LIMIT_EXCEEDED, "no more multixacts until vacuum has frozen every table");
            }
            int id = nextId;
            offsets.extendTo(proc, id);
            members.extendTo(proc, nextPosition + set.size() - 1);
            put(offsets, id, (long) nextPosition << 32 | set.size());
            for (int i = 0; i < set.size(); i++) {
                put(members, nextPosition++, set.packed(i));
            }
            nextId = following(id);
            return id;
        } finally {
            latch.releaseExclusive(proc);
        }
    }

    /** Accounts for taking MultiXactGenLock. */
    void passGenLock(Proc proc) {
        latch.pass(proc, false);
    }

    /** Accounts for a read that misses the backend's cache. PostgreSQL then locks each of its two logs exclusively. */
    void passLogs(Proc proc) {
        offsetsLock.pass(proc, true);
        membersLock.pass(proc, true);
    }

    void read(Proc proc, int id, Members into) {
        latch.acquireShared(proc);
        peek(id, into);
        latch.releaseShared(proc);
    }

    /**
     * Reads without the latch, for checks of an engine in which nobody is running.
     *
     * <p>A forgotten multixact has no members. An update can carry one behind vacuum's back, but only as lapsed locks.
     */
    public void peek(int id, Members into) {
        into.clear();
        if (!Xid.precedes(id, oldestId) && Xid.precedes(id, nextId)) {
            long entry = get(offsets, id);
            for (int i = 0; i < (int) entry; i++) {
                into.addPacked(get(members, (int) (entry >> 32) + i));
            }
        }
    }

    /** The first multixact with a member at or above the horizon. No backend will write an earlier one afresh. */
    public int firstUnsettled(Proc proc, int horizon) {
        latch.acquireExclusive(proc);
        while (firstUnsettledId != nextId && Xid.precedes(newestMember(firstUnsettledId), horizon)) {
            firstUnsettledId = following(firstUnsettledId);
        }
        int first = firstUnsettledId;
        latch.releaseExclusive(proc);
        return first;
    }

    public void truncateBefore(Proc proc, int id) {
        latch.acquireExclusive(proc);
        if (Xid.precedes(oldestId, id)) {
            oldestId = id;
            oldestPosition = id == nextId ? nextPosition : (int) (get(offsets, id) >> 32);
            offsets.truncateBefore(proc, id);
            members.truncateBefore(proc, oldestPosition);
        }
        latch.releaseExclusive(proc);
    }

    private int newestMember(int id) {
        long entry = get(offsets, id);
        return Members.xidOf(get(members, (int) (entry >> 32) + (int) entry - 1));
    }

    private static int following(int id) {
        return id == -1 ? 1 : id + 1;
    }

    private static long get(Slru log, int id) {
        return log.pageOf(id).getLong(log.offsetOf(id));
    }

    private static void put(Slru log, int id, long value) {
        log.pageOf(id).putLong(log.offsetOf(id), value);
    }
}
