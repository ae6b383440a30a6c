package io.tuplock.internal.xact;

import io.tuplock.internal.memory.OffHeap;
import io.tuplock.internal.memory.Slru;
import io.tuplock.internal.runtime.EngineRuntime;
import io.tuplock.internal.runtime.Latch;
import io.tuplock.internal.runtime.LatchKind;
import io.tuplock.internal.runtime.Proc;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Which xids committed, like pg_xact. An xid that has ended without a mark here aborted. Each has a whole byte, so that
 * marking one is a single store.
 */
public final class CommitLog {
    private static final int XIDS_PER_GROUP = 32;
    private static final int RING = 1024;

    /** An asynchronous commit that is older has lost its position. The WAL writer's megabyte holds fewer commits. */
    static final int XIDS_WITH_POSITIONS = (RING - 1) * XIDS_PER_GROUP;

    private final Slru log;
    private final Latch latch;
    private volatile int oldestXid;

    /**
     * Two rings, made when first needed. Asynchronous commits share an entry with their group of xids, as in group_lsn,
     * and early ones have one each. An entry only grows, so it is never too early.
     */
    private final AtomicReference<@Nullable AtomicLongArray> positions = new AtomicReference<>();

    CommitLog(EngineRuntime runtime, OffHeap memory, int firstXid) {
        log = new Slru(memory, 1, firstXid);
        latch = runtime.newLatch(LatchKind.COMMIT_LOG, 0);
        oldestXid = firstXid;
    }

    /** The outcome of an xid that has ended. The proc array's latch has ordered its mark before this read. */
    XactStatus status(Proc proc, int xid) {
        latch.acquireShared(proc);
        XactStatus status = peekStatus(xid);
        latch.releaseShared(proc);
        return status;
    }

    /** What has to be flushed for a commit that {@link XactStatus#awaitsFlush}. Mirrors TransactionIdGetCommitLSN. */
    long position(int xid, XactStatus status) {
        return Objects.requireNonNull(positions.get()).get(entryOf(xid, status));
    }

    /** Reads without telling the runtime, for checks. Vacuum has frozen every commit that the log has forgotten. */
    public boolean peekCommitted(int xid) {
        return peekStatus(xid) != XactStatus.ABORTED;
    }

    /**
     * Records the end of a transaction and its surviving subtransactions, which nobody looks up until they leave. Only an
     * early commit is recorded again, after its flush. A reader that misses that finds its position flushed.
     */
    void record(Proc proc, int xid, int[] subxids, int subxidCount, XactStatus status, long position) {
        latch.acquireExclusive(proc);
        if (status != XactStatus.ABORTED) {
            mark(xid, status, position);
            for (int i = 0; i < subxidCount; i++) {
                mark(subxids[i], status, position);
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

    private XactStatus peekStatus(int xid) {
        return xid == Xid.NONE || Xid.precedes(xid, oldestXid)
                ? XactStatus.ABORTED
                : XactStatus.of(log.pageOf(xid).getByte(log.offsetOf(xid)));
    }

    private static int entryOf(int xid, XactStatus status) {
        assert status.awaitsFlush() : status + " has no position";
        return status == XactStatus.EARLY
                ? xid & (RING - 1)
                : RING + (Integer.divideUnsigned(xid, XIDS_PER_GROUP) & (RING - 1));
    }

    private void mark(int xid, XactStatus status, long position) {
        assert peekStatus(xid) == XactStatus.ABORTED || peekStatus(xid) == XactStatus.EARLY : xid + " commits twice";
        if (status.awaitsFlush()) {
            if (positions.get() == null) {
                positions.compareAndSet(null, new AtomicLongArray(2 * RING));
            }
            Objects.requireNonNull(positions.get()).accumulateAndGet(entryOf(xid, status), position, Math::max);
        }
        log.pageOf(xid).putByte(log.offsetOf(xid), status.stored());
    }
}
