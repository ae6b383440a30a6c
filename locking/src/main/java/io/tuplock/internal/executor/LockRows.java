package io.tuplock.internal.executor;

import io.tuplock.internal.backend.Backend;
import io.tuplock.internal.heapam.LockIntent;
import io.tuplock.internal.table.Relation;
import io.tuplock.internal.tuple.HeapTuple;
import io.tuplock.internal.tuple.TupleFilter;
import io.tuplock.model.Isolation;
import io.tuplock.model.RowLockMode;
import io.tuplock.model.TmResult;
import io.tuplock.model.WaitPolicy;
import io.tuplock.variant.Variant;

/** Locks the rows of one SELECT ... FOR at a time. Mirrors nodeLockRows.c. After an error {@link #end} is not needed. */
public final class LockRows {
    private final Backend backend;
    private final EvalPlanQual epq;
    private final ChainCursor cursor;
    private RowLockMode mode = RowLockMode.EXCLUSIVE;

    public LockRows(Backend backend) {
        this.backend = backend;
        epq = new EvalPlanQual(backend.heap());
        cursor = new ChainCursor(backend, epq);
    }

    /** Uses up a command id. {@code conditions} are all the statement's, the index key included, for rechecks. */
    public void begin(TupleFilter conditions, RowLockMode mode, WaitPolicy policy) {
        this.mode = mode;
        epq.begin(conditions);
        cursor.beginStatement(backend.heap().transaction().useCommandId(), policy, LockIntent.HOLD);
    }

    /** Locks a version that the snapshot sees. Returns false if the row is to be left out, though it may be locked. */
    public boolean lock(Relation relation, long tid) {
        return lockWithoutRecheck(relation, tid) && (!wasRechecked() || recheck());
    }

    /** The same, but a later version is yet to be {@linkplain #recheck rechecked}. */
    public boolean lockWithoutRecheck(Relation relation, long tid) {
        cursor.beginRow(relation, tid, mode);
        boolean locked = lockLastVersion();
        cursor.endRow(locked ? lockedRow() : null);
        return locked;
    }

    /** Whether the statement's conditions hold, now that a later version is locked. A join asks once for all its tables. */
    public boolean recheck() {
        return cursor.meetsConditions();
    }

    private boolean lockLastVersion() {
        if (backend.block().isolation() == Isolation.REPEATABLE_READ) {
            TmResult result = cursor.lock(mode);
            if (result == TmResult.UPDATED || result == TmResult.DELETED) {
                throw ModifyTable.serializationFailure("update");
            }
            return result == TmResult.OK;
        }
        Variant variant = backend.engine().variant();
        return cursor.requireFinal(variant.lockLastVersion(cursor), variant) == TmResult.OK;
    }

    /** The version that was locked. Valid until the next row. */
    public HeapTuple lockedRow() {
        return epq.slot().tuple();
    }

    /** Whether that is a later version than the one asked for. */
    public boolean wasRechecked() {
        return cursor.traversed();
    }

    public void end() {
        epq.end();
    }
}
