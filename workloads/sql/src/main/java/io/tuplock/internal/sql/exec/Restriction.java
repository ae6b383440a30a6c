package io.tuplock.internal.sql.exec;

import io.tuplock.internal.sql.expr.AnyOf;
import io.tuplock.internal.sql.expr.ColumnValue;
import io.tuplock.internal.sql.expr.CompareExpr;
import io.tuplock.internal.sql.expr.Expr;
import io.tuplock.internal.sql.expr.FromRow;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A condition that compares a column with something fixed for the whole scan, and so can rule out partitions.
 *
 * @param anyOf whether the value is a list, of which the column must equal an item
 */
record Restriction(int column, CompareExpr.Kind kind, Expr value, boolean anyOf) {
    static @Nullable Restriction of(Expr condition, FromRow row) {
        if (condition instanceof CompareExpr test) {
            Restriction direct = of(test.left(), test.kind(), test.right(), false, row);
            return direct != null ? direct : of(test.right(), test.kind().commuted(), test.left(), false, row);
        }
        return condition instanceof AnyOf any && any.kind() == CompareExpr.Kind.EQUAL
                ? of(any.operand(), any.kind(), any.set(), true, row)
                : null;
    }

    private static @Nullable Restriction of(Expr left, CompareExpr.Kind kind, Expr value, boolean anyOf, FromRow row) {
        return left instanceof ColumnValue column && column.row() == row && value.isFixedFor(row)
                ? new Restriction(column.column(), kind, value, anyOf)
                : null;
    }

    /** The best equality on a column: with one value if there is such a one, else with a list. */
    static @Nullable Restriction equalityOn(int column, List<Restriction> restrictions) {
        Restriction best = null;
        for (Restriction each : restrictions) {
            if (each.column == column && each.kind == CompareExpr.Kind.EQUAL && (best == null || best.anyOf)) {
                best = each;
            }
        }
        return best;
    }

    /** The values that the column is compared with, leaving out NULL, which nothing equals. */
    List<Object> values() {
        Object given = value.value();
        List<Object> values = new ArrayList<>();
        for (Object item : anyOf && given instanceof List<?> items ? items : Collections.singletonList(given)) {
            if (item != null) {
                values.add(item);
            }
        }
        return values;
    }
}
