package io.tuplock.internal.sql.exec;

import io.tuplock.internal.sql.ast.Expression;
import io.tuplock.internal.sql.client.ResultColumn;
import io.tuplock.internal.sql.expr.AnyOf;
import io.tuplock.internal.sql.expr.ColumnValue;
import io.tuplock.internal.sql.expr.CompareExpr;
import io.tuplock.internal.sql.expr.Constant;
import io.tuplock.internal.sql.expr.Expr;
import io.tuplock.internal.sql.expr.FromRow;
import io.tuplock.internal.sql.expr.Junction;
import io.tuplock.internal.sql.expr.Negation;
import io.tuplock.internal.sql.expr.NullTest;
import io.tuplock.internal.sql.expr.RowComparison;
import io.tuplock.internal.sql.type.SqlType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes expressions for EXPLAIN. */
public final class ExprText {
    /** What a statement calls a row and its columns. */
    public record Names(String alias, List<ResultColumn> columns) {}

    /** Those that have been met, and wait for the top of their query. */
    final List<PlanText.Named> initPlans = new ArrayList<>();

    private final Map<FromRow, Names> names;
    private final Map<FromRow, List<Expr>> computed = new HashMap<>();
    private final List<Subplan> subplans = new ArrayList<>();
    private final Set<Subplan> shown = new HashSet<>();

    public ExprText(Map<FromRow, Names> names) {
        this.names = names;
    }

    @Nullable
    String alias(FromRow row) {
        Names known = names.get(row);
        return known == null ? null : known.alias;
    }

    String withAlias(String name, FromRow row) {
        String alias = alias(row);
        return alias == null || alias.equals(name) ? name : name + " " + alias;
    }

    void define(FromRow row, List<Expr> expressions) {
        computed.put(row, expressions);
    }

    static boolean runsOnce(Subplan subplan) {
        return subplan.rows().isEmpty() && subplan.evaluation() instanceof SubqueryValue;
    }

    boolean isFirstShowing(Subplan subplan) {
        return shown.add(subplan);
    }

    String nameOf(Subplan subplan) {
        if (!subplans.contains(subplan)) {
            subplans.add(subplan);
        }
        return (runsOnce(subplan) ? "InitPlan " : "SubPlan ") + (subplans.indexOf(subplan) + 1);
    }

    String list(List<Expr> expressions) {
        return expressions.stream().map(this::of).collect(Collectors.joining(", "));
    }

    String of(Expr expression) {
        return of(expression, null);
    }

    /** A condition and what its columns now hold, as in {@code (n < 5), as n is 7}. */
    String withValues(Expr condition) {
        return of(condition)
                + columnsIn(condition)
                        .map(column -> of(column) + " is " + constant(column.type(), column.value()))
                        .distinct()
                        .reduce((first, second) -> first + " and " + second)
                        .map(values -> ", as " + values)
                        .orElse("");
    }

    private static Stream<Expr> columnsIn(Expr expression) {
        if (expression instanceof ColumnValue) {
            return Stream.of(expression);
        }
        return expression instanceof Subplan
                ? Stream.empty()
                : expression.inputs().stream().flatMap(ExprText::columnsIn);
    }

    /** The columns of {@code scanned} are written without their alias. */
    String of(Expr given, @Nullable FromRow scanned) {
        Expr expression = given.shown();
        if (expression instanceof ColumnValue column) {
            return column(column, scanned);
        } else if (expression instanceof Constant) {
            return constant(expression.type(), expression.value());
        } else if (expression instanceof Subplan subplan) {
            return "(" + nameOf(subplan) + (runsOnce(subplan) ? ").col1" : ")");
        }
        List<String> inputs =
                expression.inputs().stream().map(input -> of(input, scanned)).toList();
        if (expression instanceof CompareExpr comparison) {
            return infix(comparison.kind().symbol(), inputs);
        } else if (expression instanceof AnyOf any) {
            return "(" + inputs.get(0) + " " + any.kind().symbol() + " ANY (" + inputs.get(1) + "))";
        } else if (expression instanceof Junction) {
            return infix(Junction.conjuncts(expression).size() > 1 ? "AND" : "OR", inputs);
        } else if (expression instanceof Negation) {
            return "(NOT " + inputs.get(0) + ")";
        } else if (expression instanceof NullTest) {
            return "(" + inputs.get(0) + " IS NULL)";
        } else if (expression instanceof RowComparison test) {
            Function<Function<CompareExpr, Expr>, String> row = side -> test.pairs().stream()
                    .map(pair -> of(side.apply(pair), scanned))
                    .collect(Collectors.joining(", ", "ROW(", ")"));
            return infix(test.kind().symbol(), List.of(row.apply(CompareExpr::left), row.apply(CompareExpr::right)));
        }
        return asWritten(expression, inputs);
    }

    private static String asWritten(Expr expression, List<String> inputs) {
        Expression written = expression.written();
        if (written instanceof Expression.Infix infix) {
            return infix(infix.operator(), inputs);
        } else if (written instanceof Expression.Call call) {
            return call.name() + "(" + String.join(", ", inputs) + ")";
        } else if (written instanceof Expression.ColumnName name) {
            return name.name();
        } else if (written instanceof Expression.Parameter parameter) {
            return "$" + parameter.number();

        } else if (written instanceof Expression.Prefix prefix) {
            return "(" + prefix.operator() + " " + inputs.get(0) + ")";
        }
        return written == null || written instanceof Expression.Cast
                ? "(" + String.join(", ", inputs) + ")::" + expression.type().displayName()
                : written.getClass().getSimpleName().toUpperCase(Locale.ROOT) + "(" + String.join(", ", inputs) + ")";
    }

    private static String infix(String operator, List<String> operands) {
        return "(" + String.join(" " + operator + " ", operands) + ")";
    }

    private String column(ColumnValue column, @Nullable FromRow scanned) {
        List<Expr> definitions = computed.get(column.row());
        Names known = names.get(column.row());
        if (definitions != null) {
            return "(" + of(definitions.get(column.column())) + ")";
        } else if (known == null) {
            return column.written() instanceof Expression.Call call
                    ? call.name() + "(...)"
                    : "column" + (column.column() + 1);
        }
        String name = known.columns.get(column.column()).name();
        return column.row() == scanned || names.size() == 1 ? name : known.alias + "." + name;
    }

    /** The list of an IN has the type of its items. */
    private static String constant(SqlType type, @Nullable Object value) {
        if (value instanceof List<?> items && !type.isArray()) {
            return items.stream()
                    .map(item -> item == null ? "NULL" : item instanceof Number ? item.toString() : type.format(item))
                    .collect(Collectors.joining(",", "'{", "}'::" + type.displayName() + "[]"));
        } else if (value == null
                || value instanceof Boolean
                || (value instanceof Integer number && type.is(SqlType.INT4) && number >= 0)) {
            return value == null ? "NULL::" + type.displayName() : value.toString();
        }
        return "'" + type.format(value).replace("'", "''") + "'::" + type.displayName();
    }
}
