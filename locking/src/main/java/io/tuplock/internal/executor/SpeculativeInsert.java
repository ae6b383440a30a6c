package io.tuplock.internal.executor;

import io.tuplock.internal.backend.Backend;
import io.tuplock.internal.error.ErrorFields;
import io.tuplock.internal.heapam.Failure;
import io.tuplock.internal.heapam.LockIntent;
import io.tuplock.internal.heapam.XactWait;
import io.tuplock.internal.index.Index;
import io.tuplock.internal.lmgr.LockKind;
import io.tuplock.internal.table.Relation;
import io.tuplock.internal.tuple.HeapTuple;
import io.tuplock.internal.tuple.TupleSlot;
import io.tuplock.internal.xact.Snapshot;
import io.tuplock.internal.xact.Transaction;
import io.tuplock.internal.xact.Xid;
import io.tuplock.model.Isolation;
import io.tuplock.model.LockMode;
import io.tuplock.model.RowLockMode;
import io.tuplock.model.SqlState;
import io.tuplock.model.TmResult;
import io.tuplock.model.TuplockException;
import io.tuplock.model.WaitPolicy;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * INSERT ... ON CONFLICT: either the row goes in, or a live row with its key is found. Mirrors the speculative branch of
 * ExecInsert.
 *
 * <p>It looks for a rival, inserts if there is none, and withdraws the row if one slipped in between. While it may yet
 * withdraw, it holds a lock that others wait on in place of its transaction's. PostgreSQL also marks the row's ctid
 * meanwhile, to tell them so; here they always try that lock first.
 */
public final class SpeculativeInsert {
    private final Backend backend;
    private final Transaction transaction;
    private final ModifyTable table;
    private final TupleSlot existing;
    private final Failure failure = new Failure();

    /** Works within the statements that {@code table} is begun for. */
    public SpeculativeInsert(Backend backend, ModifyTable table) {
        this.backend = backend;
        this.transaction = backend.heap().transaction();
        this.table = table;
        this.existing = new TupleSlot(backend.heap().buffers());
    }

    /**
     * Stores a row fresh from a builder, unless one of the arbiters has its key.
     *
     * @param mode how to lock the row that has the key, which is then {@link #existing}; null to leave it alone
     * @return whether the row was stored
     */
    public boolean insert(
            Relation relation, HeapTuple row, List<Index> arbiters, @Nullable RowLockMode mode, Snapshot snapshot) {
        table.checkBeforeStoring(row);
        while (true) {
            if (!hasRival(relation, row, arbiters)) {
                if (tryInsert(relation, row, arbiters)) {
                    return true;
                }
            } else if (table.indexWriter.rivalXid() != Xid.NONE) {
                table.awaitRival(relation, table.indexWriter.rivalTid(), XactWait.Purpose.CHECK_CONFLICT);
            } else if (mode == null || tryLock(relation, table.indexWriter.rivalTid(), mode)) {
                checkVisible(relation, table.indexWriter.rivalTid(), snapshot);
                return false;
            }
        }
    }

    /** The row that {@link #insert} locked. Valid until {@link #release}. */
    public HeapTuple existing() {
        return existing.tuple();
    }

    public void release() {
        existing.clear();
    }

    private boolean hasRival(Relation relation, HeapTuple row, List<Index> arbiters) {
        for (int i = 0; i < arbiters.size(); i++) {
            if (table.indexWriter.hasRival(relation, arbiters.get(i), row)) {
                return true;
            }
        }
        return false;
    }

    private boolean tryInsert(Relation relation, HeapTuple row, List<Index> arbiters) {
        int xid = transaction.currentXid();
        backend.locker().acquire(LockKind.SPECULATIVE, 0, xid, LockMode.EXCLUSIVE, transaction.level(), true);
        backend.heapAm().insert(relation, row, transaction.useCommandId());
        boolean unrivalled = true;
        for (Index index : relation.indexes()) {
            if (unrivalled && arbiters.contains(index)) {
                unrivalled = table.indexWriter.insert(relation, index, row);
            } else if (unrivalled) {
                table.insertIndexEntry(relation, index, row);
            }
        }
        if (!unrivalled) {
            backend.heapAm().abortSpeculative(relation, row.tid());
        }
        backend.locker().release(LockKind.SPECULATIVE, 0, xid, LockMode.EXCLUSIVE);
        return unrivalled;
    }

    /** Mirrors ExecOnConflictUpdate. A row that has changed is not followed, since its key may be free by now. */
    private boolean tryLock(Relation relation, long tid, RowLockMode mode) {
        int commandId = transaction.useCommandId();
        backend.witness().asked(relation, tid, mode, WaitPolicy.WAIT, commandId);
        TmResult result = backend.heapAm()
                .heapLockTuple()
                .lock(relation, tid, commandId, mode, WaitPolicy.WAIT, LockIntent.WRITE, existing, failure);
        if (result == TmResult.INVISIBLE) {
            throw ErrorFields.withHint(
                    new TuplockException(
                            SqlState.CARDINALITY_VIOLATION,
                            "ON CONFLICT DO UPDATE command cannot affect row a second time"),
                    "Ensure that no rows proposed for insertion within the same command"
                            + " have duplicate constrained values.");
        }
        if (result != TmResult.OK && isRepeatableRead()) {
            throw ModifyTable.serializationFailure(result == TmResult.UPDATED ? "update" : "delete");
        }
        if (result == TmResult.OK) {
            backend.witness().answered(existing.tuple());
        } else {
            backend.witness().withdrew();
            table.skip(relation, tid);
        }
        return result == TmResult.OK;
    }

    /** REPEATABLE READ must not act on another's row that its snapshot lacks. Mirrors ExecCheckTupleVisible. */
    private void checkVisible(Relation relation, long tid, Snapshot snapshot) {
        if (isRepeatableRead()
                && !transaction.isMine(table.indexWriter.rivalXmin())
                && !backend.heap().sees(relation, tid, snapshot)) {
            throw ModifyTable.serializationFailure("update");
        }
    }

    private boolean isRepeatableRead() {
        return backend.block().isolation() == Isolation.REPEATABLE_READ;
    }
}
