package io.tuplock.internal.sql.access;

import io.tuplock.internal.sql.ast.Expression;
import io.tuplock.internal.sql.ast.Expressions;
import io.tuplock.internal.sql.catalog.TableDef;
import io.tuplock.internal.sql.expr.ColumnValue;
import io.tuplock.internal.sql.expr.CompareExpr;
import io.tuplock.internal.sql.expr.Constant;
import io.tuplock.internal.sql.expr.Expr;
import io.tuplock.internal.sql.expr.FromRow;
import io.tuplock.internal.sql.expr.SystemColumn;
import io.tuplock.internal.sql.type.SqlType;
import io.tuplock.internal.sql.type.TypeId;
import java.util.List;
import java.util.stream.Collectors;

/** Names the expressions over one row of a table, so that a statement's and an index's can be told to be the same. */
record Terms(TableDef table, FromRow row) {
    static final String CTID = "ctid";

    /** Equal for two expressions only if they always have the same value, and it sorts alike. */
    String name(Expr term) {
        if (term instanceof ColumnValue column && column.row() == row) {
            return columnName(column.column(), term.type());
        } else if (SystemColumn.isCtid(term) && term.rows().contains(row)) {
            return CTID;
        } else if (term instanceof Constant) {
            Object value = term.value();
            if (value instanceof List<?> items && !term.type().isArray()) {
                // The list of an IN has the type of its items.
                return items.stream()
                        .map(item -> name(new Constant(term.type(), item)))
                        .collect(Collectors.joining(",", "{", "}"));
            }
            return value == null ? "NULL" : quoted(term.type().format(value)) + family(term.type());
        }
        Expression written = term.written();
        if (term.inputs().isEmpty()
                && !(written instanceof Expression.Call || written instanceof Expression.Parameter)) {
            return "?" + System.identityHashCode(term); // Such as a subquery, or a column of another row.
        }
        String operation = term instanceof CompareExpr test
                ? test.kind().name()
                : written == null ? term.getClass().getName() : Expressions.label(written);
        return term.inputs().stream().map(this::name).collect(Collectors.joining(",", operation + "(", ")"))
                + family(term.type());
    }

    String columnName(int column, SqlType type) {
        return quoted(table.columns().get(column).name()) + family(type);
    }

    static boolean isBoolean(String name) {
        return name.endsWith(family(SqlType.BOOL));
    }

    private static String quoted(String text) {
        return text.length() + ":" + text;
    }

    /** Types of one family have the same keys. */
    private static String family(SqlType type) {
        TypeId id = type.id();
        if (id.isInteger()) {
            return "/integer";
        } else if (id == TypeId.TIMESTAMP || id == TypeId.TIMESTAMPTZ) {
            return "/timestamp";
        }
        return id.isString() && id != TypeId.BPCHAR ? "/text" : "/" + type.oid();
    }
}
