package io.tuplock.internal.xact;

import io.tuplock.internal.memory.OffHeap;
import io.tuplock.internal.memory.Slru;
import io.tuplock.internal.runtime.EngineRuntime;
import io.tuplock.internal.runtime.Latch;
import io.tuplock.internal.runtime.LatchKind;
import io.tuplock.internal.runtime.Proc;

/**
 * Which xids committed, like pg_xact. An xid that has ended without a mark here aborted. Each has a whole byte, so that
 * marking one is a single store.
 */
public final class CommitLog {
    private static final byte COMMITTED = 1;

    private final Slru log;
    private final Latch latch;
    private volatile int oldestXid;

    CommitLog(EngineRuntime runtime, OffHeap memory, int firstXid) {
        log = new Slru(memory, 1, firstXid);
        latch = runtime.newLatch(LatchKind.COMMIT_LOG, 0);
        oldestXid = firstXid;
    }

    /** The outcome of an xid that has ended. The proc array's latch has ordered its mark before this read. */
    boolean didCommit(Proc proc, int xid) {
        latch.acquireShared(proc);
        boolean committed = peekCommitted(xid);
        latch.releaseShared(proc);
        return committed;
    }

    /** Reads without telling the runtime, for checks. Vacuum has frozen every commit that the log has forgotten. */
    public boolean peekCommitted(int xid) {
        return xid != Xid.NONE
                && !Xid.precedes(xid, oldestXid)
                && log.pageOf(xid).getByte(log.offsetOf(xid)) == COMMITTED;
    }

    /** Records the end of a transaction and its surviving subtransactions, which nobody looks up until they leave. */
    void record(Proc proc, int xid, int[] subxids, int subxidCount, boolean committed) {
        latch.acquireExclusive(proc);
        if (committed) {
            mark(xid);
            for (int i = 0; i < subxidCount; i++) {
                mark(subxids[i]);
            }
        }
        latch.releaseExclusive(proc);
    }

    /** The oldest xid whose outcome is still known. */
    public int oldestXid() {
        return oldestXid;
    }

    /** Needs XidGenLock, as does {@link #truncateBefore}. */
    void extendTo(Proc proc, int xid) {
        log.extendTo(proc, xid);
    }

    void truncateBefore(Proc proc, int xid) {
        if (Xid.precedes(oldestXid, xid)) {
            oldestXid = xid;
            log.truncateBefore(proc, xid);
        }
    }

    private void mark(int xid) {
        log.pageOf(xid).putByte(log.offsetOf(xid), COMMITTED);
    }
}
