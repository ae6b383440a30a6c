package io.tuplock.internal.executor;

import io.tuplock.internal.backend.Backend;
import io.tuplock.internal.error.ErrorFields;
import io.tuplock.internal.heapam.HeapAm;
import io.tuplock.internal.heapam.LockIntent;
import io.tuplock.internal.heapam.XactWait;
import io.tuplock.internal.index.Index;
import io.tuplock.internal.lmgr.LockKind;
import io.tuplock.internal.page.Tid;
import io.tuplock.internal.table.IndexWriter;
import io.tuplock.internal.table.Relation;
import io.tuplock.internal.tuple.HeapTuple;
import io.tuplock.internal.tuple.TupleBuilder;
import io.tuplock.internal.xact.Xid;
import io.tuplock.model.Isolation;
import io.tuplock.model.LockMode;
import io.tuplock.model.RowLockMode;
import io.tuplock.model.SqlState;
import io.tuplock.model.TmResult;
import io.tuplock.model.TuplockException;
import io.tuplock.model.WaitPolicy;
import io.tuplock.variant.Variant;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Inserts, updates and deletes rows for one statement at a time. Mirrors nodeModifyTable.c. The caller has locked the
 * tables, and brackets the rows with {@link #begin} and {@link #end}; after an error the end is not needed.
 */
public final class ModifyTable {
    public enum Outcome {
        /** The row was deleted meanwhile, no longer meets the conditions, or was already changed by this command. */
        SKIPPED,
        CHANGED,
        /** The old version was deleted. The caller inserts {@link #newRow} in the partition where it belongs. */
        MOVED,
        /** Nothing was written, because the plan must first be asked whether {@link #oldRow} may leave its partition. */
        WOULD_MOVE
    }

    final IndexWriter indexWriter;

    private final Backend backend;
    private final HeapAm heapAm;
    private final Variant variant;
    private final EvalPlanQual epq;
    private final ChangeCursor row;
    private final TupleBuilder builder;
    private @Nullable RowPlan plan;
    private @Nullable HeapTuple newRow;

    /** New versions are formed in {@code builder}. */
    public ModifyTable(Backend backend, TupleBuilder builder) {
        this.builder = builder;
        this.backend = backend;
        heapAm = backend.heapAm();
        variant = backend.engine().variant();
        epq = new EvalPlanQual(backend.heap());
        row = new ChangeCursor(backend, epq);
        indexWriter = new IndexWriter(backend.heap());
    }

    /** Uses up a command id, whether or not a row follows. */
    public void begin(RowPlan plan) {
        this.plan = plan;
        epq.begin(plan);
        row.beginStatement(backend.heap().transaction().useCommandId(), WaitPolicy.WAIT, LockIntent.WRITE);
    }

    public void end() {
        row.oldVersion.clear();
        epq.end();
    }

    /** Stores a row fresh from a builder, which gets its header and TID. */
    public void insert(Relation relation, HeapTuple tuple) {
        checkBeforeStoring(tuple);
        heapAm.insert(relation, tuple, row.commandId());
        insertIndexEntries(relation, tuple);
    }

    /** Mirrors ExecUpdate. {@code scanned} must stay pinned until this returns. */
    public Outcome update(Relation relation, HeapTuple scanned) {
        row.beginRow(relation, scanned.tid(), RowLockMode.NO_KEY_EXCLUSIVE);
        Outcome outcome = Outcome.SKIPPED;
        HeapTuple source = scanned;
        while (true) {
            backend.witness().assigning(source);
            plan().assign(source, builder.reset(relation.desc()));
            variant.loadOldVersion(row);
            HeapTuple replacement = builder.form(oldRow());
            newRow = replacement;
            boolean moves = plan().leavesPartition(replacement);
            if (moves && !plan().mayMove()) {
                variant.afterRow(row);
                row.withdrawRow();
                return Outcome.WOULD_MOVE;
            }
            backend.witness().formed(source, oldRow(), replacement, moves);
            TmResult result = moves ? tryDelete(true) : tryUpdate(replacement);
            if (result == TmResult.OK) {
                outcome = moves ? Outcome.MOVED : Outcome.CHANGED;
                row.markWritten(moves ? Tid.NONE : replacement.tid());
                break;
            }
            if (!lockAndRecheck(result)) {
                break;
            }
            source = epq.slot().tuple();
        }
        variant.afterRow(row);
        row.endRow(outcome == Outcome.SKIPPED ? null : oldRow());
        if (outcome == Outcome.CHANGED && !newRow().isHeapOnly()) {
            insertIndexEntries(relation, newRow());
        }
        return outcome;
    }

    /**
     * Locks the last version of a row, and rechecks it if it is a later one. Mirrors GetTupleForTrigger.
     *
     * @return that version, valid until the next lock; or null if the row is to be skipped
     */
    public @Nullable HeapTuple lockForTrigger(Relation relation, long tid, RowLockMode mode) {
        row.beginRow(relation, tid, mode);
        boolean repeatable = backend.block().isolation() == Isolation.REPEATABLE_READ;
        TmResult result = repeatable ? row.lock(mode) : row.requireFinal(variant.lockLastVersion(row), variant);
        if (repeatable && (result == TmResult.UPDATED || result == TmResult.DELETED)) {
            throw serializationFailure(result == TmResult.UPDATED ? "update" : "delete");
        }
        HeapTuple locked = isLocked(result) && (!row.traversed() || row.recheck())
                ? epq.slot().tuple()
                : null;
        row.endRow(locked);
        return locked;
    }

    /** Whether {@link #lockForTrigger} went on to a later version than the one asked for. */
    public boolean lockedLaterVersion() {
        return row.traversed();
    }

    /** Updates a version that this transaction has locked and keeps pinned, as ON CONFLICT does. Returns the new one. */
    public HeapTuple updateLocked(Relation relation, HeapTuple locked) {
        row.beginRow(relation, locked.tid(), RowLockMode.NO_KEY_EXCLUSIVE);
        plan().assign(locked, builder.reset(relation.desc()));
        HeapTuple replacement = builder.form(locked);
        backend.witness().formed(locked, locked, replacement, false);
        if (plan().leavesPartition(replacement) || tryUpdate(replacement) != TmResult.OK) {
            throw new TuplockException(SqlState.INTERNAL_ERROR, "failed to update a locked tuple");
        }
        row.markWritten(replacement.tid());
        variant.afterRow(row);
        row.endRow(null);
        if (!replacement.isHeapOnly()) {
            insertIndexEntries(relation, replacement);
        }
        return replacement;
    }

    /** Tells the variant that ON CONFLICT leaves alone a version for which it may have taken a turn. */
    public void skip(Relation relation, long tid) {
        row.beginRow(relation, tid, RowLockMode.NO_KEY_EXCLUSIVE);
        variant.afterRow(row);
        row.withdrawRow();
    }

    /** Mirrors ExecDelete. Returns whether it deleted the row, which with {@code returning} is then {@link #oldRow}. */
    public boolean delete(Relation relation, long tid, boolean returning) {
        row.beginRow(relation, tid, RowLockMode.EXCLUSIVE);
        TmResult result;
        do {
            result = tryDelete(false);
        } while (result != TmResult.OK && lockAndRecheck(result));
        if (result == TmResult.OK) {
            row.markWritten(Tid.NONE);
            if (returning) {
                variant.loadOldVersion(row);
            }
        }
        variant.afterRow(row);
        row.endRow(result == TmResult.OK && returning ? oldRow() : null);
        return result == TmResult.OK;
    }

    /** The version that the last update replaced, or that the last delete returned. Valid until the next row. */
    public HeapTuple oldRow() {
        return row.oldVersion.tuple();
    }

    /** The version that the last update made. Valid until the next row. */
    public HeapTuple newRow() {
        return Objects.requireNonNull(newRow);
    }

    private TmResult tryUpdate(HeapTuple replacement) {
        checkBeforeStoring(replacement);
        row.setDelete(false);
        variant.beforeWrite(row);
        return heapAm.heapWrite().update(row.relation(), row.tid(), replacement, row.commandId(), row.failure);
    }

    private TmResult tryDelete(boolean movesPartition) {
        row.setDelete(true);
        variant.beforeWrite(row);
        return heapAm.heapWrite().delete(row.relation(), row.tid(), row.commandId(), movesPartition, row.failure);
    }

    /** After a failed write: whether to try again, on the locked version that the cursor has reached. */
    private boolean lockAndRecheck(TmResult failure) {
        row.noteFailure(plan().modeAfterConflict(row.failure.mode()));
        if (failure != TmResult.SELF_MODIFIED && backend.block().isolation() == Isolation.REPEATABLE_READ) {
            throw serializationFailure(failure == TmResult.UPDATED ? "update" : "delete");
        }
        backend.heap().interrupts().check(); // A wrong variant can keep this loop going for ever.
        TmResult result = failure == TmResult.UPDATED ? row.requireFinal(variant.onConflict(row), variant) : failure;
        if (!isLocked(result)) {
            return false;
        }
        row.markLocked();
        return variant.recheck(row);
    }

    /** Whether a search for the last version ended in its lock. A row that a trigger has changed is an error. */
    private boolean isLocked(TmResult result) {
        if (result == TmResult.DELETED) {
            backend.witness().tookForDeleted();
        }
        if (result != TmResult.OK) {
            plan().lost(result, row.wasModifiedByThisCommand());
        }
        if (result == TmResult.SELF_MODIFIED && !row.wasModifiedByThisCommand()) {
            throw ErrorFields.withHint(
                    new TuplockException(
                            SqlState.TRIGGERED_DATA_CHANGE_VIOLATION,
                            "tuple to be " + (row.isDelete() ? "deleted" : "updated")
                                    + " was already modified by an operation triggered by the current command"),
                    "Consider using an AFTER trigger instead of a BEFORE trigger"
                            + " to propagate changes to other rows.");
        }
        return result == TmResult.OK;
    }

    void checkBeforeStoring(HeapTuple tuple) {
        plan().checkConstraints(tuple);
        TupleBuilder.checkFits(tuple);
    }

    private void insertIndexEntries(Relation relation, HeapTuple tuple) {
        List<Index> indexes = relation.indexes();
        for (int i = 0; i < indexes.size(); i++) {
            insertIndexEntry(relation, indexes.get(i), tuple);
        }
    }

    /** Mirrors ExecInsertIndexTuples, for one index. */
    void insertIndexEntry(Relation relation, Index index, HeapTuple tuple) {
        while (!indexWriter.insert(relation, index, tuple)) {
            if (indexWriter.rivalXid() == Xid.NONE) {
                throw plan().uniqueViolation(relation, index, tuple);
            }
            awaitRival(relation, tuple.tid(), XactWait.Purpose.INSERT_INDEX);
        }
    }

    /**
     * Waits, with no tuple lock, for the rival that the index writer found and whose fate is open. A speculative
     * inserter may withdraw its row, and then its transaction must not be waited for: that could deadlock.
     */
    void awaitRival(Relation relation, long tid, XactWait.Purpose purpose) {
        backend.witness().awaitsKey();
        int xid = indexWriter.rivalXid();
        int level = backend.heap().transaction().level();
        backend.locker().acquire(LockKind.SPECULATIVE, 0, xid, LockMode.SHARE, level, true);
        backend.locker().release(LockKind.SPECULATIVE, 0, xid, LockMode.SHARE);
        if (backend.heap().sees(relation, indexWriter.rivalTid(), null)) {
            heapAm.xactWait().await(xid, WaitPolicy.WAIT, relation, tid, purpose);
        }
    }

    private RowPlan plan() {
        return Objects.requireNonNull(plan);
    }

    public static TuplockException serializationFailure(String change) {
        return new TuplockException(
                SqlState.SERIALIZATION_FAILURE, "could not serialize access due to concurrent " + change);
    }
}
