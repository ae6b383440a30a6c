package io.tuplock.internal.heapam;

import io.tuplock.internal.lmgr.LockKind;
import io.tuplock.internal.lmgr.Locker;
import io.tuplock.internal.page.Buffer;
import io.tuplock.internal.page.Tid;
import io.tuplock.internal.table.HeapSession;
import io.tuplock.internal.table.Relation;
import io.tuplock.internal.tuple.HeapTuple;
import io.tuplock.model.Counter;
import io.tuplock.model.LockMode;
import io.tuplock.model.RowLockMode;
import io.tuplock.model.SqlState;
import io.tuplock.model.TmResult;
import io.tuplock.model.TuplockException;
import io.tuplock.model.WaitPolicy;
import io.tuplock.variant.RowQueue;
import io.tuplock.variant.Variant;
import io.tuplock.variant.VariantRuntime;

/**
 * The one heap call that a backend is in: its version, and its place among those who wait for that version.
 *
 * <p>The end of a transaction wakes all its waiters at once, and the quickest would win. So only the holder of the
 * version's tuple lock waits on the xid, and the rest wait for that lock, in order. It is taken just before the first
 * wait, so that a call which never waits never pays for it, and kept across restarts, so that nobody queues twice.
 */
final class HeapCall implements RowQueue {
    final HeapSession session;
    final HeapTuple tuple = new HeapTuple();

    private final Locker locker;
    private final Variant variant;
    private final VariantServices services;
    private final Runnable countSleep = this::countSleep;
    private int tableId;
    private long tid;
    private RowLockMode mode = RowLockMode.EXCLUSIVE;
    private LockIntent intent = LockIntent.WRITE;
    private boolean hadTurn;
    private boolean holdsTupleLock;

    HeapCall(HeapSession session, Locker locker, Variant variant, VariantServices services) {
        this.session = session;
        this.locker = locker;
        this.variant = variant;
        this.services = services;
    }

    /** Pins the version's page, locks it exclusively, and points {@link #tuple} at it. */
    Buffer open(Relation relation, long tid) {
        assert !session.buffers().holdsAnyLock() : "a heap call begins with a page locked";
        this.tableId = relation.id();
        this.tid = tid;
        hadTurn = false;
        holdsTupleLock = false; // If the last call threw, its abort has released the lock.
        Buffer buffer = session.buffers().pin(relation.buffer(Tid.block(tid)));
        session.buffers().lockExclusive(buffer);
        if (!tuple.wrap(relation.desc(), buffer, Tid.line(tid))) {
            throw new TuplockException(
                    SqlState.INTERNAL_ERROR,
                    "no tuple at " + Tid.toString(tid) + " in relation \"" + relation.name() + "\"");
        }
        return buffer;
    }

    /** Lets go of the page, and only then of the tuple lock, so that the next waiter finds the header written. */
    void close(Buffer buffer) {
        session.buffers().unlockAndUnpin(buffer);
        assert !session.buffers().holdsAnyLock() : "a heap call ends with a page locked";
        if (holdsTupleLock) {
            locker.release(LockKind.TUPLE, tableId, tid, tupleLockMode());
        }
    }

    /** Tells the caller why the version cannot be had, and where its successor is. Needs the page lock. */
    void fail(TmResult result, RowLockMode needed, Failure failure) {
        assert result != TmResult.OK && result != TmResult.BEING_MODIFIED : result;
        assert result != TmResult.UPDATED || tuple.ctid() != tid : "updated, but with no successor";
        failure.result = result;
        failure.mode = needed;
        failure.ctid = tuple.ctid();
        failure.updater = session.visibility().updater(tuple);
        failure.cmax = result == TmResult.SELF_MODIFIED ? session.visibility().cmax(tuple) : 0;
    }

    /** Gets to the head of the version's line. Returns false if it may not wait, and somebody else is there. */
    boolean takeTurn(RowLockMode mode, LockIntent intent, WaitPolicy policy) {
        assert !session.buffers().holdsAnyLock() : "queueing with a page locked";
        assert !hadTurn || mode == this.mode : "one call queues in two modes";
        this.mode = mode;
        this.intent = intent;
        if (!hadTurn && policy == WaitPolicy.WAIT) {
            services.beginCalls();
            variant.takeTurn(this);
            services.endCalls();
            hadTurn = true;
        } else if (!hadTurn) {
            hadTurn = acquireTupleLock(policy);
        }
        return hadTurn;
    }

    @Override
    public void takeTupleLock() {
        services.requireUnlatched();
        acquireTupleLock(WaitPolicy.WAIT);
    }

    @Override
    public VariantRuntime runtime() {
        return services;
    }

    @Override
    public boolean isForWrite() {
        return intent == LockIntent.WRITE;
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

    private boolean acquireTupleLock(WaitPolicy policy) {
        session.tally().count(Counter.TUPLE_LOCK, tableId, tid);
        int level = session.transaction().level();
        holdsTupleLock = locker.acquire(
                LockKind.TUPLE, tableId, tid, tupleLockMode(), level, policy == WaitPolicy.WAIT, countSleep);
        return holdsTupleLock;
    }

    /** These four conflict with one another exactly as the row modes do. */
    private LockMode tupleLockMode() {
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
