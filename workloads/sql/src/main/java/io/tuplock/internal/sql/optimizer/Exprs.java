package io.tuplock.internal.sql.optimizer;

import io.tuplock.internal.sql.ast.Expression;
import io.tuplock.internal.sql.expr.AnyOf;
import io.tuplock.internal.sql.expr.ColumnValue;
import io.tuplock.internal.sql.expr.CompareExpr;
import io.tuplock.internal.sql.expr.Constant;
import io.tuplock.internal.sql.expr.Expr;
import io.tuplock.internal.sql.expr.FromRow;
import io.tuplock.internal.sql.expr.IntegerArithmetic;
import io.tuplock.internal.sql.expr.Junction;
import io.tuplock.internal.sql.expr.Negation;
import io.tuplock.internal.sql.expr.NullTest;
import io.tuplock.internal.sql.type.SqlType;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The optimizer's questions about expressions. */
public final class Exprs {
    private record Column(FromRow row, int number, SqlType family) {}

    private Exprs() {}

    /** The expression and all those inside it, but not inside its subqueries. */
    public static Stream<Expr> parts(Expr expression) {
        List<Expr> parts = new ArrayList<>(List.of(expression));
        for (int i = 0; i < parts.size(); i++) {
            parts.addAll(parts.get(i).inputs());
        }
        return parts.stream();
    }

    public static List<Expr> conjuncts(Expr condition) {
        List<Expr> conjuncts = new ArrayList<>(Junction.conjuncts(condition));
        conjuncts.removeIf(each -> each instanceof Constant && each.holds());
        return conjuncts;
    }

    /** Unlike {@link Expr#isVolatile}, this looks inside subqueries. */
    public static boolean containsVolatile(Expr expression) {
        return expression.isVolatile() || hasSublink(expression, sublink -> sublink.callsVolatile);
    }

    static boolean containsLocking(Expr expression) {
        return hasSublink(expression, sublink -> sublink.locksRows);
    }

    public static boolean hasSublink(Expr expression, Predicate<Sublink> test) {
        return expression.runsQuery()
                && parts(expression).anyMatch(part -> part instanceof Sublink sublink && test.test(sublink));
    }

    static List<FromRow> rowsOf(Stream<Expr> expressions) {
        return expressions.flatMap(each -> each.rows().stream()).distinct().toList();
    }

    /** The columns of a row that expressions read. Anything else that looks at the row counts as reading all {@code width}. */
    static BitSet columnsIn(Stream<Expr> expressions, FromRow row, int width) {
        BitSet columns = new BitSet();
        expressions
                .filter(each -> each.rows().contains(row))
                .flatMap(Exprs::parts)
                .forEach(part -> {
                    if (part instanceof ColumnValue column && column.row() == row) {
                        columns.set(column.column());
                    } else if (part.inputs().isEmpty() && part.rows().contains(row)) {
                        columns.set(0, width);
                    }
                });
        return columns;
    }

    /** Keeps the subqueries of an expression that is used in several places from becoming joins in one of them. */
    public static Expr neverJoined(Expr expression) {
        return expression.runsQuery()
                ? Expr.of(expression.type(), List.of(expression), expression::value)
                        .shownAs(expression)
                : expression;
    }

    /** An input that only says which rows an expression looks at. */
    public static Expr reading(List<FromRow> rows) {
        return new Expr(SqlType.BOOL, rows, 0, false) {
            @Override
            public Object value() {
                return true;
            }
        };
    }

    static @Nullable CompareExpr asEquality(Expr condition) {
        return condition instanceof CompareExpr test && test.kind() == CompareExpr.Kind.EQUAL && !test.isVolatile()
                ? test
                : null;
    }

    /** Something that is equal for two expressions if they are the same column, or the same object. */
    static Object identity(Expr expression) {
        return expression instanceof ColumnValue column
                ? new Column(column.row(), column.column(), family(column.type()))
                : expression;
    }

    static boolean containsAll(List<Expr> expressions, List<Expr> wanted) {
        return expressions.stream()
                .map(Exprs::identity)
                .toList()
                .containsAll(wanted.stream().map(Exprs::identity).toList());
    }

    /** One type for all those whose values compare with each other as they are. */
    static SqlType family(SqlType type) {
        return type.id().isInteger() ? SqlType.INT8 : type.is(SqlType.VARCHAR) ? SqlType.TEXT : type.base();
    }

    /** The rows for which a condition cannot hold if an outer join has made them absent. */
    static Set<FromRow> requiredRows(Expr condition) {
        List<Expr> inputs = condition.inputs();
        if (condition instanceof Junction) {
            boolean and = Junction.conjuncts(condition).size() > 1;
            Set<FromRow> rows = requiredRows(inputs.get(0));
            for (Expr input : inputs.subList(1, inputs.size())) {
                if (and) {
                    rows.addAll(requiredRows(input));
                } else {
                    rows.retainAll(requiredRows(input));
                }
            }
            return rows;
        }
        if (condition instanceof Negation not && not.operand() instanceof NullTest isNull) {
            return nullsFrom(isNull.operand());
        }
        return nullsFrom(condition instanceof AnyOf any ? any.operand() : condition);
    }

    private static Set<FromRow> nullsFrom(Expr value) {
        Set<FromRow> rows = new HashSet<>();
        if (value instanceof ColumnValue column) {
            rows.add(column.row());
        } else if (value instanceof CompareExpr
                || value instanceof IntegerArithmetic
                || value instanceof Negation
                || (value.written() instanceof Expression.Infix infix
                        && infix.operator().matches("~~\\*?|[-+*/%]"))) {
            value.inputs().forEach(input -> rows.addAll(nullsFrom(input)));
        }
        return rows;
    }
}
