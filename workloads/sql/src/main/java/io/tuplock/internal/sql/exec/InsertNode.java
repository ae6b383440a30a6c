package io.tuplock.internal.sql.exec;

import io.tuplock.internal.executor.SpeculativeInsert;
import io.tuplock.internal.index.Index;
import io.tuplock.internal.sql.catalog.Catalog;
import io.tuplock.internal.sql.catalog.IndexDef;
import io.tuplock.internal.sql.client.Command;
import io.tuplock.internal.sql.expr.Expr;
import io.tuplock.internal.sql.expr.FromRow;
import io.tuplock.internal.table.Relation;
import io.tuplock.internal.tuple.HeapTuple;
import io.tuplock.model.RowLockMode;
import java.util.List;
import java.util.Set;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/** INSERT and COPY FROM. */
public final class InsertNode extends ModifyNode {
    /**
     * ON CONFLICT. Without assignments, DO NOTHING.
     *
     * @param isArbiter picks the indexes whose conflicts it handles
     * @param excluded the row that was to be inserted
     */
    public record OnConflict(
            BiPredicate<Catalog, IndexDef> isArbiter, List<Assignment> assignments, Expr condition, FromRow excluded) {}

    private final List<Expr> columnValues;
    private final @Nullable Object[] values;
    private final @Nullable OnConflict onConflict;
    private final SpeculativeInsert speculative;

    private @Nullable TableWriter arbitersOf;
    private List<Index> arbiters = List.of();

    /** For each row of the source, {@code columnValues} give every column of the table. */
    public InsertNode(
            WriteTarget target,
            RowSource source,
            List<Expr> columnValues,
            @Nullable OnConflict onConflict,
            Returning returning) {
        super(target, source, intent(onConflict), returning, () -> true);
        this.columnValues = columnValues;
        this.values = new Object[columnValues.size()];
        this.onConflict = onConflict;
        this.speculative = new SpeculativeInsert(state.session().backend(), changes.modifyTable);
    }

    private static RowChanges.Intent intent(@Nullable OnConflict clause) {
        List<Assignment> set = clause == null ? List.of() : clause.assignments;
        return RowChanges.Intent.of(
                set.isEmpty() ? Set.of(Command.INSERT) : Set.of(Command.INSERT, Command.UPDATE), set);
    }

    @Override
    public Command command() {
        return Command.INSERT;
    }

    @Override
    void modifyRow() {
        Expr.evaluate(columnValues, values);
        if (onConflict == null) {
            changes.insert(values);
            return;
        }
        HeapTuple row = changes.form(values);
        if (row == null) {
            return;
        }
        Relation relation = changes.writer().table.relation();
        if (insertUnlessConflict(relation, row, onConflict)) {
            changes.inserted(row);
        } else if (!onConflict.assignments.isEmpty()) {
            updateExisting(relation, row, onConflict);
        }
    }

    private boolean insertUnlessConflict(Relation relation, HeapTuple row, OnConflict clause) {
        TableWriter writer = changes.writer();
        if (arbitersOf != writer) {
            arbiters = writer.catalog.indexesOf(writer.table).stream()
                    .filter(index -> clause.isArbiter.test(writer.catalog, index))
                    .map(IndexDef::index)
                    .toList();
            arbitersOf = writer;
        }
        RowLockMode lockMode = clause.assignments.isEmpty() ? null : changes.modeForAssignedColumns();
        return speculative.insert(relation, row, arbiters, lockMode, state.snapshot());
    }

    private void updateExisting(Relation relation, HeapTuple proposed, OnConflict clause) {
        HeapTuple existing = speculative.existing();
        target.row.set(existing, changes.writer().origin);
        clause.excluded.set(proposed, changes.writer().origin);
        if (clause.condition.holds()) {
            changes.updateLocked(existing, clause.assignments);
        } else {
            changes.modifyTable.skip(relation, existing.tid());
        }
        speculative.release();
    }
}
