package io.tuplock.internal.sql.exec;

import io.tuplock.internal.error.ErrorFields;
import io.tuplock.internal.executor.ModifyTable;
import io.tuplock.internal.executor.RowPlan;
import io.tuplock.internal.index.Index;
import io.tuplock.internal.sql.ast.ObjectDefinition.TriggerEvent;
import io.tuplock.internal.sql.client.Command;
import io.tuplock.internal.sql.client.Errors;
import io.tuplock.internal.sql.expr.Expr;
import io.tuplock.internal.sql.expr.FromRow;
import io.tuplock.internal.sql.type.Datums;
import io.tuplock.internal.sql.type.RowValue;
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
    private final IntendedChanges intended;
    private final Returning returning;
    private final Conflicts conflicts;
    private final TupleBuilder scratch = new TupleBuilder();
    private List<ModifyNode.Assignment> assignments = List.of();
    private @Nullable TableWriter writer;
    private @Nullable Object @Nullable [] returned;
    private long count;

    /** The new row that the BEFORE triggers have settled on, in place of what SET gives. */
    private @Nullable RowValue settled;

    /** Whether the BEFORE DELETE triggers have let the row leave its partition. */
    private boolean released;

    /** Whether the row has passed a recheck, whose plan is then the one that evaluates SET in PostgreSQL. */
    private boolean rechecked;

    RowChanges(WriteTarget target, Intent intent, Returning returning, Conflicts conflicts) {
        this.target = target;
        this.state = target.state;
        this.modifyTable = new ModifyTable(state.session().backend(), new TupleBuilder());
        this.intent = intent;
        this.returning = returning;
        this.conflicts = conflicts;
        this.intended = new IntendedChanges(target, intent);
    }

    /** Comes before the first row is read. */
    void beforeStatement() {
        count = 0;
        returned = null;
        settled = null;
        released = false;
        intended.beforeStatement();
    }

    /** Comes after the last row. Returns how many were changed. */
    long afterStatement() {
        intended.afterStatement();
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
        if (row != null) {
            modifyTable.insert(writer().table.relation(), row);
            inserted(row);
        }
    }

    /** Makes the tuple for a new row, unless a trigger skips it, and moves {@link #writer} to where it belongs. */
    @Nullable
    HeapTuple form(@Nullable Object[] values) {
        writer = target.route(values);
        return target.form(writer, triggers(), values);
    }

    void inserted(HeapTuple row) {
        triggers().queueAfter(TriggerEvent.INSERT, null, row, true, state.events());
        writer().queueInsert(row, state.events());
        triggers().queueAfter(TriggerEvent.INSERT, null, row, false, state.events());
        changed(null, writer(), row);
    }

    /** Deletes the row that the target is at. A BEFORE trigger sees the last version, so that is locked first. */
    void delete() {
        HeapTuple version = target.row.tuple();
        Relation relation = useScannedTable();
        Triggers triggers = triggers();
        if (triggers.hasBefore(TriggerEvent.DELETE)) {
            version = modifyTable.lockForTrigger(relation, version.tid(), RowLockMode.EXCLUSIVE);
            if (version == null || triggers.fireBefore(TriggerEvent.DELETE, triggers.valueOf(version), null) == null) {
                return;
            }
        }
        boolean needsRow = returning.isWanted() || writer().isReferenced() || triggers.hasAfter(TriggerEvent.DELETE);
        if (modifyTable.delete(relation, version.tid(), needsRow)) {
            if (needsRow) {
                triggers.queueAfter(TriggerEvent.DELETE, modifyTable.oldRow(), null, true, state.events());
                writer().queueDelete(modifyTable.oldRow(), state.events());
                triggers.queueAfter(TriggerEvent.DELETE, modifyTable.oldRow(), null, false, state.events());
            }
            changed(needsRow ? modifyTable.oldRow() : null, writer(), null);
        }
    }

    /** Updates the row that the target is at. For a BEFORE trigger it is locked first, whatever comes of that. */
    void update(List<ModifyNode.Assignment> set) {
        assignments = set;
        rechecked = false;
        HeapTuple version = target.row.tuple();
        Relation relation = useScannedTable();
        if (triggers().hasBefore(TriggerEvent.UPDATE)) {
            // PostgreSQL evaluates SET before it asks for the lock, and again only for a later version.
            RowValue row = proposed(version);
            HeapTuple locked = modifyTable.lockForTrigger(relation, version.tid(), modeForAssignedColumns());
            if (locked == null || !settle(locked, modifyTable.lockedLaterVersion() ? proposed(locked) : row)) {
                return;
            }
            version = locked;
        }
        write(relation, version);
    }

    private RowValue proposed(HeapTuple version) {
        evaluateSet(version, scratch.reset(version.desc()));
        writer().clearGenerated(scratch);
        return triggers().valueOf(scratch.form(version));
    }

    /** Fires the BEFORE UPDATE triggers, and says whether the update goes on. */
    private boolean settle(HeapTuple locked, RowValue row) {
        settled = triggers().fireBefore(TriggerEvent.UPDATE, triggers().valueOf(locked), row);
        return settled != null;
    }

    private void write(Relation relation, HeapTuple version) {
        ModifyTable.Outcome outcome = modifyTable.update(relation, version);
        settled = null;
        released = false;
        switch (outcome) {
            case CHANGED -> updated(modifyTable.oldRow(), modifyTable.newRow());
            case MOVED -> moved(modifyTable.oldRow());
            case WOULD_MOVE -> release(relation);
            case SKIPPED -> {}
        }
    }

    /** A row that leaves its partition is deleted from it, so the BEFORE DELETE triggers have their say. */
    private void release(Relation relation) {
        RowValue row = triggers().valueOf(modifyTable.newRow());
        HeapTuple locked =
                modifyTable.lockForTrigger(relation, modifyTable.oldRow().tid(), RowLockMode.EXCLUSIVE);
        if (locked != null && !modifyTable.lockedLaterVersion()) {
            released = triggers().fireBefore(TriggerEvent.DELETE, triggers().valueOf(locked), null) != null;
            settled = released ? row : null;
        }
        if (locked != null && (released || modifyTable.lockedLaterVersion())) {
            write(relation, locked);
        }
    }

    private void moved(HeapTuple old) {
        TableWriter from = writer();
        triggers().queueAfter(TriggerEvent.DELETE, old, null, true, state.events());
        triggers().queueAfter(TriggerEvent.DELETE, old, null, false, state.events());
        HeapTuple row = form(from.table.read(modifyTable.newRow(), from.origin.columns()));
        if (row == null) {
            from.queueDelete(old, state.events());
            return;
        }
        modifyTable.insert(writer().table.relation(), row);
        triggers().queueAfter(TriggerEvent.INSERT, null, row, true, state.events());
        from.queueMove(old, writer(), row, state.events());
        triggers().queueAfter(TriggerEvent.INSERT, null, row, false, state.events());
        changed(old, from, row);
    }

    /** Updates the version that ON CONFLICT has locked. */
    void updateLocked(HeapTuple existing, List<ModifyNode.Assignment> set) {
        assignments = set;
        rechecked = false;
        Relation relation = writer().table.relation();
        if (!triggers().hasBefore(TriggerEvent.UPDATE)) {
            updated(existing, modifyTable.updateLocked(relation, existing));
        } else if (settle(existing, proposed(existing))) {
            write(relation, existing);
        } else {
            modifyTable.skip(relation, existing.tid());
        }
    }

    private void updated(HeapTuple old, HeapTuple row) {
        triggers().queueAfter(TriggerEvent.UPDATE, old, row, true, state.events());
        writer().queueUpdate(old, row, state.heap().transaction(), state.events());
        triggers().queueAfter(TriggerEvent.UPDATE, old, row, false, state.events());
        changed(old, writer(), row);
    }

    private Triggers triggers() {
        return intended.rowTriggers(writer());
    }

    @Override
    public boolean mayMove() {
        return released || !triggers().hasBefore(TriggerEvent.DELETE);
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

    RowLockMode modeForAssignedColumns() {
        return intended.lockMode(writer());
    }

    @Override
    public boolean test(HeapTuple version) {
        target.row.set(version, writer().origin);
        rechecked = conflicts.recheck();
        return rechecked;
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
        if (settled == null) {
            evaluateSet(old, row);
        } else {
            writer().write(settled, row);
        }
        writer().generate(row, old);
    }

    private void evaluateSet(HeapTuple old, TupleBuilder row) {
        boolean outer = state.inRecheck;
        state.inRecheck |= rechecked;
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
        state.inRecheck = outer;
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
