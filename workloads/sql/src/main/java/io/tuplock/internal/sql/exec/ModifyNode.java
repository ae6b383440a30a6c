package io.tuplock.internal.sql.exec;

import io.tuplock.internal.executor.ModifyTable;
import io.tuplock.internal.executor.RowPlan;
import io.tuplock.internal.index.Index;
import io.tuplock.internal.sql.client.ResultColumn;
import io.tuplock.internal.sql.expr.Expr;
import io.tuplock.internal.sql.expr.FromRow;
import io.tuplock.internal.sql.type.Datums;
import io.tuplock.internal.table.Relation;
import io.tuplock.internal.tuple.HeapTuple;
import io.tuplock.internal.tuple.TupleBuilder;
import io.tuplock.model.TuplockException;
import java.util.List;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What INSERT, UPDATE and DELETE share: they answer the engine's questions about a row, and count and return rows. */
public abstract class ModifyNode implements QueryNode, RowPlan {
    /** One item of SET. The value already has the column's type. */
    public record Assignment(int column, Expr value) {}

    final WriteTarget target;
    final PlanState state;
    final ModifyTable modifyTable;

    private final RowSource source;
    private final List<Assignment> assignments;
    private final Projection returning;
    private final BooleanSupplier onRow = this::onRow;

    private @Nullable TableWriter writer;
    private Predicate<@Nullable Object[]> rows = values -> true;
    private long count;

    ModifyNode(WriteTarget target, RowSource source, List<Assignment> assignments, Projection returning) {
        this.target = target;
        this.state = target.state;
        this.modifyTable = new ModifyTable(state.session().backend());
        this.source = source;
        this.assignments = assignments;
        this.returning = returning;
    }

    /** Handles the row that the source is at. */
    abstract void modifyRow();

    @Override
    public final List<ResultColumn> columns() {
        return returning.columns();
    }

    @Override
    public final long run(Predicate<@Nullable Object[]> rows) {
        this.rows = rows;
        count = 0;
        modifyTable.begin(this);
        source.run(onRow);
        modifyTable.end();
        return count;
    }

    private boolean onRow() {
        modifyRow();
        return true;
    }

    /** The table that the engine is asking about. */
    final TableWriter writer() {
        return Objects.requireNonNull(writer);
    }

    final Relation use(TableWriter writer) {
        this.writer = writer;
        return writer.table.relation();
    }

    /** Counts a row that was changed, and returns it if asked to. */
    final void emit(@Nullable HeapTuple row) {
        count++;
        if (row != null && returnsRows()) {
            target.row.set(row, writer().origin);
            // A change goes on to its end, whether or not more rows are wanted.
            boolean unused = rows.test(returning.evaluate());
        }
    }

    @Override
    public final void assign(HeapTuple old, TupleBuilder row) {
        FromRow.Origin origin = writer().origin;
        target.row.set(old, origin);
        for (int i = 0; i < assignments.size(); i++) {
            Expr value = assignments.get(i).value;
            int column = origin.columns()[assignments.get(i).column];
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

    @Override
    public final void checkConstraints(HeapTuple row) {
        writer().checkConstraints(row);
    }

    @Override
    public final TuplockException uniqueViolation(Relation relation, Index index, HeapTuple row) {
        return writer().duplicate(index, row, RowPlan.super.uniqueViolation(relation, index, row));
    }
}
