package io.tuplock.internal.heapam;

import io.tuplock.internal.lmgr.LockKind;
import io.tuplock.internal.lmgr.Locker;
import io.tuplock.internal.table.HeapSession;
import io.tuplock.model.Counter;
import io.tuplock.model.LockMode;
import io.tuplock.model.RowLockMode;
import io.tuplock.variant.RowQueue;
import io.tuplock.variant.Variant;
import io.tuplock.variant.VariantRuntime;

/**
 * One heap call's place among those who wait for a version. The end of a transaction wakes all its waiters at once, so
 * only the holder of this lock waits on the xid, and the rest wait here, in order. It is taken just before the first
 * wait, and kept across restarts.
 */
final class TupleLock implements RowQueue {
    private final HeapSession session;
    private final Locker locker;
    private final Variant variant;
    private final VariantServices services;
    private final Runnable countSleep = this::countSleep;
    private int tableId;
    private long tid;
    private RowLockMode mode = RowLockMode.EXCLUSIVE;
    private boolean forWrite;
    private boolean hadTurn;
    private boolean held;

    TupleLock(HeapSession session, Locker locker, Variant variant, VariantServices services) {
        this.services = services;
        this.session = session;
        this.locker = locker;
        this.variant = variant;
    }

    void begin(int tableId, long tid, RowLockMode mode, boolean forWrite) {
        this.forWrite = forWrite;
        this.tableId = tableId;
        this.tid = tid;
        this.mode = mode;
        hadTurn = false;
        held = false;
    }

    /** Returns false if it may not wait and somebody else is in line. */
    boolean takeTurn(boolean mayWait) {
        if (!hadTurn && mayWait) {
            services.beginCalls();
            variant.takeTurn(this);
            services.endCalls();
            hadTurn = true;
        } else if (!hadTurn) {
            hadTurn = acquire(false);
        }
        return hadTurn;
    }

    void release() {
        if (held) {
            held = false;
            locker.release(LockKind.TUPLE, tableId, tid, lockMode());
        }
    }

    @Override
    public void takeTupleLock() {
        services.requireUnlatched();
        acquire(true);
    }

    @Override
    public VariantRuntime runtime() {
        return services;
    }

    @Override
    public boolean isForWrite() {
        return forWrite;
    }

    @Override
    public int tableId() {
        return tableId;
    }

    @Override
    public long tid() {
        return tid;
    }

    @Override
    public RowLockMode mode() {
        return mode;
    }

    private boolean acquire(boolean mayWait) {
        session.tally().count(Counter.TUPLE_LOCK, tableId, tid);
        held = locker.acquire(
                LockKind.TUPLE, tableId, tid, lockMode(), session.transaction().level(), mayWait, countSleep);
        return held;
    }

    /** These four conflict with one another exactly as the row modes do. */
    private LockMode lockMode() {
        return switch (mode) {
            case KEY_SHARE -> LockMode.ACCESS_SHARE;
            case SHARE -> LockMode.ROW_SHARE;
            case NO_KEY_EXCLUSIVE -> LockMode.EXCLUSIVE;
            case EXCLUSIVE -> LockMode.ACCESS_EXCLUSIVE;
        };
    }

    private void countSleep() {
        session.tally().count(Counter.TUPLE_LOCK_SLEEP, tableId, tid);
    }
}
