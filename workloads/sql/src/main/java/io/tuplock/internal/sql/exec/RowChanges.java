package io.tuplock.internal.sql.exec;

import io.tuplock.internal.error.ErrorFields;
import io.tuplock.internal.executor.ModifyTable;
import io.tuplock.internal.executor.RowPlan;
import io.tuplock.internal.index.Index;
import io.tuplock.internal.sql.client.Command;
import io.tuplock.internal.sql.client.Errors;
import io.tuplock.internal.sql.expr.Expr;
import io.tuplock.internal.sql.expr.FromRow;
import io.tuplock.internal.sql.type.Datums;
import io.tuplock.internal.table.Relation;
import io.tuplock.internal.tuple.HeapTuple;
import io.tuplock.internal.tuple.TupleBuilder;
import io.tuplock.internal.xact.Snapshot;
import io.tuplock.model.RowLockMode;
import io.tuplock.model.SqlState;
import io.tuplock.model.TmResult;
import io.tuplock.model.TuplockException;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Inserts, updates and deletes single rows of a statement's target, and answers the engine's questions about them.
 * INSERT, UPDATE, DELETE and MERGE all change their rows here.
 */
public final class RowChanges implements RowPlan {
    /**
     * What a statement may do to its target.
     *
     * @param assigned the columns that any SET names
     */
    public record Intent(Set<Command> commands, Set<Integer> assigned) {
        static Intent of(Set<Command> commands, List<ModifyNode.Assignment> assignments) {
            return new Intent(
                    commands,
                    assignments.stream().map(ModifyNode.Assignment::column).collect(Collectors.toSet()));
        }
    }

    /** What a statement makes of a row that was changed before its own turn came. */
    @FunctionalInterface
    interface Conflicts {
        /** Whether to go on with a later version, which is locked. The target's row is at that version. */
        boolean recheck();

        /** The lock to take on that version. */
        default RowLockMode lockMode(RowLockMode needed) {
            return needed;
        }

        /** See {@link RowPlan#lost}. */
        default void lost(TmResult reason, boolean byThisCommand) {}
    }

    final WriteTarget target;
    final ModifyTable modifyTable;
    private final PlanState state;
    private final Intent intent;
    private final Returning returning;
    private final Conflicts conflicts;
    private List<ModifyNode.Assignment> assignments = List.of();
    private @Nullable TableWriter writer;
    private @Nullable Object @Nullable [] returned;
    private long count;

    RowChanges(WriteTarget target, Intent intent, Returning returning, Conflicts conflicts) {
        this.target = target;
        this.state = target.state;
        this.modifyTable = new ModifyTable(state.session().backend());
        this.intent = intent;
        this.returning = returning;
        this.conflicts = conflicts;
    }

    /** Comes before the first row is read. */
    void beforeStatement() {
        count = 0;
        returned = null;
    }

    /** Comes after the last row. Returns how many were changed. */
    long afterStatement() {
        return count;
    }

    /** What RETURNING gave for a row that was changed since the last call, if any was. */
    @Nullable
    Object @Nullable [] takeReturned() {
        @Nullable Object[] values = returned;
        returned = null;
        return values;
    }

    /** Inserts a row, given a value for every column of the target. */
    void insert(@Nullable Object[] values) {
        HeapTuple row = form(values);
        modifyTable.insert(writer().table.relation(), row);
        inserted(row);
    }

    /** Makes the tuple for a new row, and moves {@link #writer} to the table where it belongs. */
    HeapTuple form(@Nullable Object[] values) {
        writer = target.route(values);
        return target.form(writer, values);
    }

    void inserted(HeapTuple row) {
        writer().queueInsert(row, state.events());
        changed(null, writer(), row);
    }

    /** Deletes the row that the target is at. */
    void delete() {
        long tid = target.row.tuple().tid();
        Relation relation = useScannedTable();
        boolean needsRow = returning.isWanted() || writer().isReferenced();
        if (modifyTable.delete(relation, tid, needsRow)) {
            if (needsRow) {
                writer().queueDelete(modifyTable.oldRow(), state.events());
            }
            changed(needsRow ? modifyTable.oldRow() : null, writer(), null);
        }
    }

    /** Updates the row that the target is at. */
    void update(List<ModifyNode.Assignment> set) {
        assignments = set;
        ModifyTable.Outcome outcome = modifyTable.update(useScannedTable(), target.row.tuple());
        if (outcome == ModifyTable.Outcome.CHANGED) {
            updated(modifyTable.oldRow(), modifyTable.newRow());
        } else if (outcome == ModifyTable.Outcome.MOVED) {
            TableWriter from = writer();
            HeapTuple moved = form(from.table.read(modifyTable.newRow(), from.origin.columns()));
            modifyTable.insert(writer().table.relation(), moved);
            from.queueMove(modifyTable.oldRow(), writer(), moved, state.events());
            changed(modifyTable.oldRow(), from, moved);
        }
    }

    /** Updates the version that ON CONFLICT has locked. */
    void updateLocked(HeapTuple existing, List<ModifyNode.Assignment> set) {
        assignments = set;
        updated(existing, modifyTable.updateLocked(writer().table.relation(), existing));
    }

    private void updated(HeapTuple old, HeapTuple row) {
        writer().queueUpdate(old, row, state.heap().transaction(), state.events());
        changed(old, writer(), row);
    }

    private void changed(@Nullable HeapTuple old, TableWriter oldTable, @Nullable HeapTuple row) {
        count++;
        if (returning.isWanted()) {
            returned = returning.evaluate(old, oldTable.origin, row, writer().origin);
        }
    }

    private Relation useScannedTable() {
        writer = target.writer(target.row.origin().tableOid());
        Relation relation = writer.table.relation();
        Snapshot crosscheck = state.crosscheck();
        if (crosscheck != null
                && !state.heap().sees(relation, target.row.tuple().tid(), crosscheck)) {
            throw ModifyTable.serializationFailure("update");
        }
        return relation;
    }

    /** The table that the engine is asking about. */
    TableWriter writer() {
        return Objects.requireNonNull(writer);
    }

    /** The lock for a row whose new values are not known yet, so that naming a key column counts as changing it. */
    RowLockMode modeForAssignedColumns() {
        List<String> keyColumns = writer().catalog.indexesOf(writer().table).stream()
                .filter(index -> index.spec().kind().isUnique())
                .flatMap(index -> index.spec().columns().stream())
                .toList();
        boolean namesKey = intent.assigned.stream()
                .anyMatch(column ->
                        keyColumns.contains(target.table.columns().get(column).name()));
        return namesKey ? RowLockMode.EXCLUSIVE : RowLockMode.NO_KEY_EXCLUSIVE;
    }

    @Override
    public boolean test(HeapTuple version) {
        target.row.set(version, writer().origin);
        return conflicts.recheck();
    }

    @Override
    public RowLockMode modeAfterConflict(RowLockMode needed) {
        return conflicts.lockMode(needed);
    }

    @Override
    public void lost(TmResult reason, boolean byThisCommand) {
        conflicts.lost(reason, byThisCommand);
    }

    @Override
    public void assign(HeapTuple old, TupleBuilder row) {
        FromRow.Origin origin = writer().origin;
        target.row.set(old, origin);
        for (int i = 0; i < assignments.size(); i++) {
            Expr value = assignments.get(i).value();
            int column = origin.columns()[assignments.get(i).column()];
            if (!value.type().id().isInteger()) {
                Datums.write(value.type(), row, column, value.value());
            } else {
                row.setFixed(column, value.integer());
                if (value.wasNull()) {
                    row.setNull(column);
                }
            }
        }
    }

    /** A row can move only among the partitions of the table that the statement names, and not in ON CONFLICT. */
    @Override
    public boolean leavesPartition(HeapTuple row) {
        if (writer().admits(row)) {
            return false;
        }
        if (!target.table.isPartitioned()) {
            throw writer().violation(row, target.table, "partition constraint");
        }
        if (intent.commands.contains(Command.INSERT) && !intent.commands.contains(Command.MERGE)) {
            throw ErrorFields.withDetail(
                    Errors.error(SqlState.FEATURE_NOT_SUPPORTED, "invalid ON UPDATE specification"),
                    "The result tuple would appear in a different partition than the original tuple.");
        }
        return true;
    }

    @Override
    public void checkConstraints(HeapTuple row) {
        writer().checkConstraints(row);
    }

    @Override
    public TuplockException uniqueViolation(Relation relation, Index index, HeapTuple row) {
        return writer().duplicate(index, row, RowPlan.super.uniqueViolation(relation, index, row));
    }
}
