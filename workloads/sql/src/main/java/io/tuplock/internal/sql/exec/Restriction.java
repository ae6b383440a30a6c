package io.tuplock.internal.sql.exec;

import io.tuplock.internal.sql.expr.AnyOf;
import io.tuplock.internal.sql.expr.ColumnValue;
import io.tuplock.internal.sql.expr.CompareExpr;
import io.tuplock.internal.sql.expr.Constant;
import io.tuplock.internal.sql.expr.Expr;
import io.tuplock.internal.sql.expr.FromRow;
import io.tuplock.internal.sql.expr.Junction;
import io.tuplock.internal.sql.expr.Negation;
import io.tuplock.internal.sql.expr.NullTest;
import io.tuplock.internal.sql.type.SqlType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;

/** A condition that holds a column against something fixed for the whole scan, and so can rule out partitions. */
sealed interface Restriction {
    /** If the value is a list, the column must equal an item, or for NOT_EQUAL differ from them all. */
    record Comparing(int column, CompareExpr.Kind kind, Expr value, boolean isList) implements Restriction {
        /** The values that the column is compared with, leaving out NULL, which nothing equals. */
        List<Object> values() {
            Object given = value.value();
            List<Object> values = new ArrayList<>();
            for (Object item : isList && given instanceof List<?> items ? items : Collections.singletonList(given)) {
                if (item != null) {
                    values.add(item);
                }
            }
            return values;
        }
    }

    record Nullness(int column, boolean isNull) implements Restriction {}

    /** An OR. All the restrictions of some arm hold. */
    record Alternatives(List<List<Restriction>> arms) implements Restriction {}

    /** What follows from a condition, or if it is {@code negated} from its being false. */
    static List<Restriction> of(Expr condition, boolean negated, FromRow row) {
        if (condition instanceof Negation not) {
            return of(not.operand(), !negated, row);
        } else if (condition instanceof Junction junction) {
            List<List<Restriction>> parts = junction.inputs().stream()
                    .map(each -> of(each, negated, row))
                    .toList();
            return junction.isAnd() != negated
                    ? parts.stream().flatMap(List::stream).toList()
                    : List.of(new Alternatives(parts));
        } else if (condition instanceof CompareExpr test) {
            CompareExpr.Kind kind = negated ? opposite(test.kind()) : test.kind();
            List<Restriction> direct = of(test.left(), kind, test.right(), false, row);
            return direct.isEmpty() ? of(test.right(), kind.commuted(), test.left(), false, row) : direct;
        } else if (condition instanceof AnyOf any && any.kind() == CompareExpr.Kind.EQUAL) {
            return of(any.operand(), negated ? CompareExpr.Kind.NOT_EQUAL : any.kind(), any.set(), true, row);
        } else if (condition instanceof NullTest test) {
            return test.operand() instanceof ColumnValue column && column.row() == row
                    ? List.of(new Nullness(column.column(), !negated))
                    : List.of();
        }
        return of(condition, CompareExpr.Kind.EQUAL, new Constant(SqlType.BOOL, !negated), false, row);
    }

    private static List<Restriction> of(Expr left, CompareExpr.Kind kind, Expr value, boolean isList, FromRow row) {
        return left instanceof ColumnValue column && column.row() == row && value.isFixedFor(row)
                ? List.of(new Comparing(column.column(), kind, value, isList))
                : List.of();
    }

    private static CompareExpr.Kind opposite(CompareExpr.Kind kind) {
        return switch (kind) {
            case EQUAL -> CompareExpr.Kind.NOT_EQUAL;
            case NOT_EQUAL -> CompareExpr.Kind.EQUAL;
            case LESS -> CompareExpr.Kind.GREATER_OR_EQUAL;
            case LESS_OR_EQUAL -> CompareExpr.Kind.GREATER;
            case GREATER -> CompareExpr.Kind.LESS_OR_EQUAL;
            case GREATER_OR_EQUAL -> CompareExpr.Kind.LESS;
        };
    }

    /** The same without the comparisons whose values are not known yet. */
    static List<Restriction> known(List<Restriction> restrictions, Predicate<Expr> isKnown) {
        return restrictions.stream()
                .filter(each -> !(each instanceof Comparing test) || isKnown.test(test.value))
                .map(each -> each instanceof Alternatives or
                        ? new Alternatives(
                                or.arms.stream().map(arm -> known(arm, isKnown)).toList())
                        : each)
                .toList();
    }
}
