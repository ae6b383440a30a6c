package io.tuplock.internal.sql.access;

import io.tuplock.internal.sql.ast.Expression;
import io.tuplock.internal.sql.expr.AnyOf;
import io.tuplock.internal.sql.expr.ColumnValue;
import io.tuplock.internal.sql.expr.CompareExpr;
import io.tuplock.internal.sql.expr.CompareExpr.Kind;
import io.tuplock.internal.sql.expr.Constant;
import io.tuplock.internal.sql.expr.Expr;
import io.tuplock.internal.sql.expr.FromRow;
import io.tuplock.internal.sql.expr.Junction;
import io.tuplock.internal.sql.expr.Negation;
import io.tuplock.internal.sql.expr.NullTest;
import io.tuplock.internal.sql.expr.RowComparison;
import io.tuplock.internal.sql.type.SqlType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A condition that compares something of the scanned row with something that is fixed for the scan. Only such a
 * condition can steer an index, or be estimated from statistics.
 *
 * @param condition as the statement has it
 */
record ScanKey(Expr condition, Expr subject, Form form, Kind kind, Expr value) {
    enum Form {
        VALUE,
        /** The value is a list, of which the subject must equal an item. */
        LIST,

        /** The first fields of a {@link RowComparison}. A row with just this value may pass or not. */
        ROW,

        /** IS NULL if the kind is equality, else IS NOT NULL. */
        NULL_TEST
    }

    private static final Constant FALSE = new Constant(SqlType.BOOL, false);
    private static final int ITEMS_OF_UNKNOWN_LIST = 10;

    static @Nullable ScanKey of(Expr condition, FromRow row) {
        if (condition.isVolatile() || !condition.rows().contains(row)) {
            return null;
        } else if (condition instanceof CompareExpr test) {
            return test.right().isFixedFor(row)
                    ? of(condition, test.left(), Form.VALUE, test.kind(), test.right(), row)
                    : of(condition, test.right(), Form.VALUE, test.kind().commuted(), test.left(), row);
        } else if (condition instanceof RowComparison test) {
            ScanKey first = of(test.pairs().get(0), row);
            return first == null ? null : new ScanKey(condition, first.subject, Form.ROW, first.kind, first.value);
        } else if (condition instanceof AnyOf any) {
            return any.kind() == Kind.EQUAL && !readsSubquery(any)
                    ? of(condition, any.operand(), Form.LIST, Kind.EQUAL, any.set(), row)
                    : null;
        } else if (condition instanceof ColumnValue) {
            return of(condition, condition, Form.VALUE, Kind.EQUAL, Constant.TRUE, row);
        } else if (condition instanceof Negation not) {
            return not.operand() instanceof ColumnValue
                    ? of(condition, not.operand(), Form.VALUE, Kind.EQUAL, FALSE, row)
                    : nullTest(condition, not.operand(), Kind.NOT_EQUAL, row);
        }
        return condition instanceof Junction
                ? listOfAlternatives(condition, row)
                : nullTest(condition, condition, Kind.EQUAL, row);
    }

    /** The operands of an OR, or else just the condition. */
    static List<Expr> alternatives(Expr condition) {
        if (!(condition instanceof Junction) || !Junction.conjuncts(condition).equals(List.of(condition))) {
            return List.of(condition);
        }
        return condition.inputs().stream()
                .flatMap(each -> alternatives(each).stream())
                .toList();
    }

    static int expectedItems(Expr list) {
        if (list instanceof Constant) {
            return list.value() instanceof List<?> items ? items.size() : 0;
        }
        return list.written() == null && !list.inputs().isEmpty()
                ? list.inputs().size()
                : list.written() instanceof Expression.ArrayOf array
                        ? array.items().size()
                        : ITEMS_OF_UNKNOWN_LIST;
    }

    boolean isEquality() {
        return kind == Kind.EQUAL;
    }

    /** Whether all the rows that pass have one value. */
    boolean fixesSubject() {
        return isEquality() && form == Form.VALUE;
    }

    boolean isIndexable() {
        return kind != Kind.NOT_EQUAL || form == Form.NULL_TEST;
    }

    boolean isLowerBound() {
        return kind == Kind.GREATER || kind == Kind.GREATER_OR_EQUAL;
    }

    /** The condition as an index sees it, with the key on the left. */
    Expr asIndexCondition() {
        return form == Form.VALUE && !(condition instanceof CompareExpr test && test.left() == subject)
                ? new CompareExpr(kind, subject, value, subject.type())
                : condition;
    }

    private static @Nullable ScanKey of(Expr condition, Expr subject, Form form, Kind kind, Expr value, FromRow row) {
        return value.isFixedFor(row) && subject.rows().equals(List.of(row))
                ? new ScanKey(condition, subject, form, kind, value)
                : null;
    }

    private static @Nullable ScanKey nullTest(Expr condition, Expr test, Kind kind, FromRow row) {
        return test instanceof NullTest isNull
                ? of(condition, isNull.operand(), Form.NULL_TEST, kind, Constant.TRUE, row)
                : null;
    }

    /** {@code a = 1 OR a = 2} steers an index as {@code a IN (1, 2)} does. */
    private static @Nullable ScanKey listOfAlternatives(Expr condition, FromRow row) {
        List<Expr> alternatives = alternatives(condition);
        List<Expr> values = new ArrayList<>();
        ColumnValue column = null;
        for (Expr alternative : alternatives) {
            ScanKey key = alternative instanceof CompareExpr ? of(alternative, row) : null;
            if (key == null
                    || !key.fixesSubject()
                    || !(key.subject instanceof ColumnValue own)
                    || (column != null
                            && (own.column() != column.column() || !own.type().is(column.type())))) {
                return null;
            }
            column = own;
            values.add(key.value);
        }
        if (column == null) {
            return null;
        }
        Expr list = Expr.of(
                column.type(), values, () -> values.stream().map(Expr::value).toList());
        boolean constant = values.stream().allMatch(Constant.class::isInstance);
        return new ScanKey(
                condition, column, Form.LIST, Kind.EQUAL, constant ? new Constant(list.type(), list.value()) : list);
    }

    /** IN (SELECT ...) is a join or a filter to PostgreSQL, and never a list of keys. */
    private static boolean readsSubquery(AnyOf any) {
        return any.written() instanceof Expression.Any written
                && written.set() instanceof Expression.Subquery subquery
                && subquery.kind() == Expression.SubqueryKind.SET;
    }
}
