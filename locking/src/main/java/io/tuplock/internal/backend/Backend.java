package io.tuplock.internal.backend;

import io.tuplock.internal.heapam.HeapAm;
import io.tuplock.internal.heapam.VariantServices;
import io.tuplock.internal.index.Index;
import io.tuplock.internal.lmgr.LockKind;
import io.tuplock.internal.lmgr.Locker;
import io.tuplock.internal.lmgr.Timeouts;
import io.tuplock.internal.runtime.Proc;
import io.tuplock.internal.runtime.Step;
import io.tuplock.internal.runtime.WaitEvent;
import io.tuplock.internal.table.HeapSession;
import io.tuplock.internal.table.Relation;
import io.tuplock.internal.table.Vacuum;
import io.tuplock.internal.xact.Snapshot;
import io.tuplock.model.Counter;
import io.tuplock.model.Counters;
import io.tuplock.model.Isolation;
import io.tuplock.model.LockMode;
import io.tuplock.model.SqlState;
import io.tuplock.model.TuplockException;
import java.util.List;

/** One session of an {@link Engine}, used by one thread at a time. Others may cancel it and read its counters. */
public final class Backend implements AutoCloseable {
    private final Engine engine;
    private final int pid;
    private final HeapSession heap;
    private final Timeouts timeouts = new Timeouts();
    private final Locker locker;
    private final VariantServices variantServices;
    private final HeapAm heapAm;
    private final TransactionBlock block;
    private final Snapshot snapshot = new Snapshot();
    private RowWitness witness = RowWitness.NONE;
    private boolean statementUncharged;
    private boolean closed;

    Backend(Engine engine, Proc proc, int pid) {
        this.engine = engine;
        this.pid = pid;
        heap = new HeapSession(engine.storage(), engine.runtime(), proc, pid, this::lockOwnXid);
        locker = engine.lockManager().newLocker(proc, pid, heap.interrupts(), timeouts);
        variantServices = new VariantServices(heap, locker, engine.variantStates(), engine.policies());
        heapAm = new HeapAm(heap, locker, engine.variant(), engine.policies(), variantServices);
        block = new TransactionBlock(heap, locker, engine.policies().commit(), variantServices);
        if (engine.variant().abortsTransactions()) {
            heap.interrupts().announceChecks();
        }
    }

    public Engine engine() {
        return engine;
    }

    public int pid() {
        return pid;
    }

    public Proc proc() {
        return heap.proc();
    }

    public HeapSession heap() {
        return heap;
    }

    public HeapAm heapAm() {
        return heapAm;
    }

    public VariantServices variantServices() {
        return variantServices;
    }

    public Locker locker() {
        return locker;
    }

    public TransactionBlock block() {
        return block;
    }

    public Timeouts timeouts() {
        return timeouts;
    }

    public RowWitness witness() {
        return witness;
    }

    public void watch(RowWitness witness) {
        this.witness = witness;
        locker.onFailedWait(witness::waitFailed);
    }

    public Counters counters() {
        return heap.tally().snapshot();
    }

    /** Needs an active transaction. It ends with {@link #endStatement} or {@link #fail}. */
    public void startStatement() {
        startPartOfStatement();
        statementUncharged = true;
    }

    /** The same for a portal's Bind or Execute, when the model charges for the statement in the other. */
    public void startPartOfStatement() {
        block.requireActive();
        heap.interrupts().startStatement(timeouts.statementNanos);
    }

    /**
     * The statement's snapshot: a new one at READ COMMITTED, the transaction's first at REPEATABLE READ. The object is
     * the same each time. For a nested command, fill another through {@code heap().transaction()}.
     */
    public Snapshot snapshot() {
        if (statementUncharged) {
            heap.transaction().chargeBindSnapshot();
            proc().charge(Step.BIND);
        }
        if (block.startQuery() || block.isolation() == Isolation.READ_COMMITTED) {
            heap.transaction().takeSnapshot(snapshot);
        } else {
            heap.transaction().advanceSnapshot(snapshot);
        }
        chargeStatement();
        return snapshot;
    }

    /** The object that {@link #snapshot} fills, as it is. */
    public Snapshot lastSnapshot() {
        return snapshot;
    }

    /** Every scan and slot must have been closed: a leaked pin would stop a page from ever being pruned. */
    public void endStatement() {
        endStatement(true);
    }

    /** The same for a portal's Bind, when the model charges for the statement's end in its Execute. */
    public void endPartOfStatement() {
        endStatement(false);
    }

    private void endStatement(boolean whole) {
        if (heap.buffers().pinnedPages() != 0) {
            throw new TuplockException(SqlState.INTERNAL_ERROR, "the statement left a page pinned");
        }
        heap.transaction().incrementCommandCounter();
        leaveStatement(whole);
    }

    /** Cleans up after anything thrown, from any depth, and aborts the innermost (sub)transaction, if there is one. */
    public void fail(Throwable cause) {
        witness.failed(cause);
        noteFailure(cause);
        heap.buffers().releaseAll();
        heap.transaction().incrementCommandCounter();
        leaveStatement(true);
        try {
            variantServices.afterError(engine.variant());
        } finally {
            block.fail();
        }
    }

    /** For a client that goes straight on to its next transaction, with no wait in which others would get its core. */
    public void betweenTransactions() {
        proc().betweenTransactions(engine.storage().procArray());
    }

    /** Locks a table, with its indexes if the mode is weak, until the (sub)transaction ends. Returns false if it would have to wait and may not. */
    public boolean lockTable(int tableId, LockMode mode, boolean mayWait) {
        int level = heap.transaction().level();
        if (!locker.acquire(LockKind.RELATION, tableId, 0, mode, level, mayWait)) {
            return false;
        }
        if (mode.compareTo(LockMode.ROW_EXCLUSIVE) <= 0) {
            List<Index> indexes = heap.storage().indexesOf(tableId);
            for (int i = 0; i < indexes.size(); i++) {
                locker.lockIndex(indexes.get(i).id(), level);
            }
        }
        return true;
    }

    public void unlockTable(int tableId, LockMode mode) {
        locker.release(LockKind.RELATION, tableId, 0, mode);
    }

    /** Vacuums a table on whose {@code lockId} the caller holds ShareUpdateExclusiveLock. */
    public void vacuum(Relation relation, int lockId, Vacuum.Options options) {
        Vacuum vacuum = new Vacuum(heap, relation, options);
        vacuum.run();
        if (vacuum.isWorthTruncating() && lockTable(lockId, LockMode.ACCESS_EXCLUSIVE, false)) {
            vacuum.truncate();
            unlockTable(lockId, LockMode.ACCESS_EXCLUSIVE);
        }
    }

    /** Sleeps inside a statement, as pg_sleep does: a cancel or the statement timeout ends it with an error. */
    public void sleep(long nanos) {
        long now = proc().nanoTime();
        long deadline = now + Math.min(nanos, Proc.NO_DEADLINE - now);
        while (proc().nanoTime() < deadline) {
            heap.interrupts().park(WaitEvent.PG_SLEEP, deadline);
            heap.interrupts().check();
        }
    }

    /** Makes the running statement, if any, fail with 57014. Any thread may call it. */
    public void cancel() {
        heap.interrupts().cancel();
    }

    /** Makes the running statement and every later one fail with 57P01. Any thread may call it. */
    public void terminate() {
        heap.interrupts().terminate();
    }

    /** Rolls back, and releases every lock. */
    @Override
    public void close() {
        if (!closed) {
            closed = true;
            heap.buffers().releaseAll();
            block.rollback();
            locker.close();
            heap.transaction().close();
            engine.retire(this, counters());
        }
    }

    /** PostgreSQL starts its executor after it takes the snapshot, so a rival can commit unseen in that time. */
    private void chargeStatement() {
        if (statementUncharged) {
            statementUncharged = false;
            proc().beforeExecutor();
            proc().charge(Step.STATEMENT);
        }
    }

    void noteFailure(Throwable cause) {
        variantServices.events().failed(cause);
        if (cause instanceof TuplockException e && e.sqlState().equals(SqlState.DEADLOCK_DETECTED)) {
            heap.tally().count(Counter.DEADLOCKS);
        }
    }

    private void leaveStatement(boolean whole) {
        chargeStatement();
        if (whole) {
            proc().charge(Step.STATEMENT_END);
        }
        heap.interrupts().endStatement();
        if (block.isolation() == Isolation.READ_COMMITTED) {
            heap.transaction().releaseSnapshots();
        }
    }

    private void lockOwnXid(int xid, int level) {
        locker.acquire(LockKind.TRANSACTION, 0, xid, LockMode.EXCLUSIVE, level, true);
    }
}
