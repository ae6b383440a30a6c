package io.tuplock.internal.sql.exec;

import io.tuplock.internal.error.ErrorFields;
import io.tuplock.internal.sql.ast.Expression;
import io.tuplock.internal.sql.ast.ObjectDefinition;
import io.tuplock.internal.sql.catalog.Catalog;
import io.tuplock.internal.sql.catalog.Partitions;
import io.tuplock.internal.sql.catalog.TableColumn;
import io.tuplock.internal.sql.catalog.TableDef;
import io.tuplock.internal.sql.client.Errors;
import io.tuplock.internal.sql.expr.Expr;
import io.tuplock.internal.sql.expr.FromRow;
import io.tuplock.internal.sql.expr.Values;
import io.tuplock.internal.sql.type.Datums;
import io.tuplock.internal.sql.type.RowValue;
import io.tuplock.internal.tuple.HeapTuple;
import io.tuplock.internal.tuple.TupleBuilder;
import io.tuplock.model.LockMode;
import io.tuplock.model.SqlState;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The table that a statement changes, and the writers for its partitions, each made when first needed. */
public final class WriteTarget {
    /** Analyses the expressions of a table's definition, over one of its rows. */
    public interface TableExpressions {
        Expr check(TableDef table, FromRow row, Expression condition);

        Expr generated(TableDef table, FromRow row, TableColumn column);
    }

    final PlanState state;
    final TableDef table;

    /** The row that SET and RETURNING read. */
    final FromRow row;

    private final TableExpressions binder;
    private final Map<Integer, TableWriter> partitions = new HashMap<>();
    private final @Nullable TableWriter whole;
    private final TupleBuilder builder = new TupleBuilder();

    public WriteTarget(PlanState state, TableDef table, FromRow row, TableExpressions binder) {
        this.state = state;
        this.table = table;
        this.row = row;
        this.binder = binder;
        this.whole = table.isPartitioned() || !state.catalog().heirsOf(table).isEmpty()
                ? null
                : new TableWriter(state.catalog(), table, table, binder);
    }

    /** The writer for a table that is locked. A partition is looked up afresh, since its lock may be newer than the plan. */
    TableWriter writer(int oid) {
        if (whole != null) {
            return whole;
        }
        Catalog now = state.session().catalog().current();
        TableWriter writer = partitions.get(oid);
        if (writer == null || writer.catalog != now) {
            writer = new TableWriter(now, now.table(oid), table, binder);
            partitions.put(oid, writer);
        }
        return writer;
    }

    /** Finds and locks the table where a row belongs. Mirrors ExecFindPartition. */
    TableWriter route(@Nullable Object[] values) {
        TableDef at = table;
        while (at.isPartitioned()) {
            Partitions candidates = state.session().catalog().current().partitions(at);
            @Nullable
            Object[] key = candidates.columns().stream()
                    .map(column -> values[table.columnNumber(column)])
                    .toArray();
            TableDef next = candidates.route(key);
            if (next == null) {
                String failing = "(" + String.join(", ", candidates.columns()) + ") = "
                        + Values.describe(candidates.types(), key);
                throw ErrorFields.withDetail(
                        at.blame(Errors.error(
                                Errors.CHECK_VIOLATION, "no partition of relation \"%s\" found for row", at.name())),
                        "Partition key of the failing row contains " + failing + ".");
            }
            state.lock(next.oid(), LockMode.ROW_EXCLUSIVE);
            at = next;
        }
        return writer(at.oid());
    }

    /** Makes a tuple for a writer's table, valid until the next. Null if a trigger will have none. */
    @Nullable
    HeapTuple form(TableWriter writer, Triggers triggers, @Nullable Object[] values) {
        builder.reset(writer.table.relation().desc());
        for (int i = 0; i < values.length; i++) {
            Datums.write(table.columns().get(i).type(), builder, writer.origin.columns()[i], values[i]);
        }
        boolean triggered = triggers.hasBefore(ObjectDefinition.TriggerEvent.INSERT);
        if (triggered) {
            RowValue row = triggers.fireBefore(
                    ObjectDefinition.TriggerEvent.INSERT, null, triggers.valueOf(builder.form(null)));
            if (row == null) {
                return null;
            }
            writer.write(row, builder);
        }
        writer.generate(builder, null);
        HeapTuple tuple = builder.form(null);
        if (triggered && table.isPartitioned() && !writer.admits(tuple)) {
            throw triggers.hasOwnBefore()
                    ? writer.violation(tuple, writer.table, "partition constraint")
                    : Errors.error(
                            SqlState.FEATURE_NOT_SUPPORTED,
                            "moving row to another partition during a BEFORE FOR EACH ROW trigger is not supported");
        }
        if (table.ownerOid() != 0 && !writer.admits(tuple)) {
            writer.checkConstraints(tuple);
            throw writer.violation(tuple, table, "partition constraint");
        }
        return tuple;
    }
}
