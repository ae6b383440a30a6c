package io.tuplock.internal.sql.exec;

import io.tuplock.internal.error.ErrorFields;
import io.tuplock.internal.executor.SpeculativeInsert;
import io.tuplock.internal.index.Index;
import io.tuplock.internal.sql.catalog.Catalog;
import io.tuplock.internal.sql.catalog.IndexDef;
import io.tuplock.internal.sql.client.Command;
import io.tuplock.internal.sql.client.Errors;
import io.tuplock.internal.sql.expr.Expr;
import io.tuplock.internal.sql.expr.FromRow;
import io.tuplock.internal.table.Relation;
import io.tuplock.internal.tuple.HeapTuple;
import io.tuplock.model.RowLockMode;
import io.tuplock.model.SqlState;
import java.util.List;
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
    private @Nullable RowLockMode lockMode;

    /** For each row of the source, {@code columnValues} give every column of the table. */
    public InsertNode(
            WriteTarget target,
            RowSource source,
            List<Expr> columnValues,
            @Nullable OnConflict onConflict,
            Projection returning) {
        super(target, source, onConflict == null ? List.of() : onConflict.assignments, returning);
        this.columnValues = columnValues;
        this.values = new Object[columnValues.size()];
        this.onConflict = onConflict;
        this.speculative = new SpeculativeInsert(state.session().backend(), modifyTable);
    }

    @Override
    public Command command() {
        return Command.INSERT;
    }

    @Override
    void modifyRow() {
        Expr.evaluate(columnValues, values);
        Relation relation = use(target.route(values));
        HeapTuple row = target.form(writer(), values);
        if (onConflict == null) {
            modifyTable.insert(relation, row);
        } else if (!insertUnlessConflict(relation, row, onConflict)) {
            if (!onConflict.assignments.isEmpty()) {
                updateExisting(relation, row, onConflict);
            }
            return;
        }
        writer().queueInsert(row, state.events());
        emit(row);
    }

    private boolean insertUnlessConflict(Relation relation, HeapTuple row, OnConflict clause) {
        TableWriter writer = writer();
        if (arbitersOf != writer) {
            List<IndexDef> indexes = writer.catalog.indexesOf(writer.table);
            arbiters = indexes.stream()
                    .filter(index -> clause.isArbiter.test(writer.catalog, index))
                    .map(IndexDef::index)
                    .toList();
            lockMode = clause.assignments.isEmpty() ? null : lockMode(indexes, clause.assignments);
            arbitersOf = writer;
        }
        return speculative.insert(relation, row, arbiters, lockMode, state.snapshot());
    }

    /** The row is locked before SET is evaluated, so naming a key column counts as changing it. */
    private RowLockMode lockMode(List<IndexDef> indexes, List<Assignment> assignments) {
        List<String> keyColumns = indexes.stream()
                .filter(index -> index.spec().kind().isUnique())
                .flatMap(index -> index.spec().columns().stream())
                .toList();
        boolean namesKey = assignments.stream()
                .anyMatch(each -> keyColumns.contains(
                        target.table.columns().get(each.column()).name()));
        return namesKey ? RowLockMode.EXCLUSIVE : RowLockMode.NO_KEY_EXCLUSIVE;
    }

    private void updateExisting(Relation relation, HeapTuple proposed, OnConflict clause) {
        HeapTuple existing = speculative.existing();
        target.row.set(existing, writer().origin);
        clause.excluded.set(proposed, writer().origin);
        if (clause.condition.holds()) {
            HeapTuple row = modifyTable.updateLocked(relation, existing);
            writer().queueUpdate(existing, row, state.heap().transaction(), state.events());
            emit(row);
        } else {
            modifyTable.skip(relation, existing.tid());
        }
        speculative.release();
    }

    /** An insert has no conditions to recheck. */
    @Override
    public boolean test(HeapTuple version) {
        return true;
    }

    @Override
    public boolean leavesPartition(HeapTuple row) {
        if (!writer().admits(row)) {
            throw target.table.isPartitioned()
                    ? ErrorFields.withDetail(
                            Errors.error(SqlState.FEATURE_NOT_SUPPORTED, "invalid ON UPDATE specification"),
                            "The result tuple would appear in a different partition than the original tuple.")
                    : writer().violation(row, target.table, "partition constraint");
        }
        return false;
    }
}
