package io.tuplock.internal.sql.plan;

import io.tuplock.internal.sql.ast.Expression;
import io.tuplock.internal.sql.ast.Name;
import io.tuplock.internal.sql.ast.Query;
import io.tuplock.internal.sql.catalog.TableColumn;
import io.tuplock.internal.sql.catalog.TableDef;
import io.tuplock.internal.sql.client.Errors;
import io.tuplock.internal.sql.exec.ModifyNode;
import io.tuplock.internal.sql.expr.Expr;
import io.tuplock.internal.sql.expr.SystemColumn;
import io.tuplock.model.SqlState;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Analyses what is to be stored in a table's columns. */
final class ColumnValues {
    private final Binder binder;
    private final TableDef table;

    /** OVERRIDING SYSTEM VALUE. */
    boolean overridesIdentity;

    ColumnValues(Binder binder, TableDef table) {
        this.binder = binder;
        this.table = table;
    }

    Expr defaultOf(int column) {
        return binder.planning.planner.defaultOf(table, table.columns().get(column));
    }

    Expr value(int number, Expression written, boolean inserting) {
        if (written instanceof Expression.Default) {
            return defaultOf(number);
        }
        checkWritable(number, inserting);
        return binder.bind(
                written,
                bound -> binder.coercions.assigned(bound, table.columns().get(number), "expression"));
    }

    void checkWritable(int number, boolean inserting) {
        TableColumn column = table.columns().get(number);
        if (column.generatedAlways() && !(inserting && overridesIdentity && column.isIdentity())) {
            throw Errors.error(
                    Errors.GENERATED_ALWAYS,
                    inserting
                            ? "cannot insert a non-DEFAULT value into column \"%s\""
                            : "column \"%s\" can only be updated to DEFAULT",
                    column.name());
        }
    }

    /** The items of SET, in the order of the table's columns, which is the order that they are evaluated in. */
    List<ModifyNode.Assignment> assignments(List<Query.Assignment> set) {
        binder.in("UPDATE");
        Map<Integer, ModifyNode.Assignment> byColumn = new TreeMap<>();
        for (Query.Assignment item : set) {
            Name name = item.column();
            if (SystemColumn.named(name.text()) != null) {
                throw Errors.at(
                        name.position(), SqlState.FEATURE_NOT_SUPPORTED, "cannot assign to system column \"%s\"", name);
            }
            int column = table.targetColumns(List.of(name))[0];
            if (byColumn.put(column, new ModifyNode.Assignment(column, value(column, item.value(), false))) != null) {
                throw Errors.error(Errors.SYNTAX_ERROR, "multiple assignments to same column \"%s\"", name);
            }
        }
        return List.copyOf(byColumn.values());
    }
}
