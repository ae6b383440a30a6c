package io.tuplock.internal.executor;

import io.tuplock.internal.index.Index;
import io.tuplock.internal.table.Relation;
import io.tuplock.internal.tuple.HeapTuple;
import io.tuplock.internal.tuple.TupleBuilder;
import io.tuplock.internal.tuple.TupleFilter;
import io.tuplock.model.RowLockMode;
import io.tuplock.model.SqlState;
import io.tuplock.model.TmResult;
import io.tuplock.model.TuplockException;

/** What an INSERT, UPDATE or DELETE says about one row. No page is locked during a call, so any of them may throw. */
public interface RowPlan extends TupleFilter {
    /** All the statement's conditions, the index key included. Only a recheck calls it. */
    @Override
    boolean test(HeapTuple row);

    /** The lock to take on the last version of a row, after a write that needed this one has met a conflict. */
    default RowLockMode modeAfterConflict(RowLockMode needed) {
        return needed;
    }

    /** Says that the row has no version left to recheck: it was DELETED by another transaction, or SELF_MODIFIED. */
    default void lost(TmResult reason, boolean byThisCommand) {}

    /** Evaluates SET on a version. Columns that are left alone keep their values. */
    void assign(HeapTuple old, TupleBuilder row);

    /** Whether an updated row belongs in another partition. */
    default boolean leavesPartition(HeapTuple row) {
        return false;
    }

    /** Whether a row may leave its partition at once. If not, the update ends in {@code WOULD_MOVE}. */
    default boolean mayMove() {
        return true;
    }

    /** Throws if a row that is about to be stored breaks a constraint. */
    void checkConstraints(HeapTuple row);

    default TuplockException uniqueViolation(Relation relation, Index index, HeapTuple row) {
        return new TuplockException(
                SqlState.UNIQUE_VIOLATION, "duplicate key value violates unique constraint \"" + index.name() + "\"");
    }
}
