package io.tuplock.internal.sql.ast;

import io.tuplock.internal.sql.ast.Expression.Any;
import io.tuplock.internal.sql.ast.Expression.ArrayOf;
import io.tuplock.internal.sql.ast.Expression.Call;
import io.tuplock.internal.sql.ast.Expression.Case;
import io.tuplock.internal.sql.ast.Expression.Cast;
import io.tuplock.internal.sql.ast.Expression.ColumnName;
import io.tuplock.internal.sql.ast.Expression.InList;
import io.tuplock.internal.sql.ast.Expression.Infix;
import io.tuplock.internal.sql.ast.Expression.IsBoolean;
import io.tuplock.internal.sql.ast.Expression.IsDistinct;
import io.tuplock.internal.sql.ast.Expression.IsNull;
import io.tuplock.internal.sql.ast.Expression.Junction;
import io.tuplock.internal.sql.ast.Expression.Literal;
import io.tuplock.internal.sql.ast.Expression.LiteralKind;
import io.tuplock.internal.sql.ast.Expression.Not;
import io.tuplock.internal.sql.ast.Expression.Parameter;
import io.tuplock.internal.sql.ast.Expression.Prefix;
import io.tuplock.internal.sql.ast.Expression.Subquery;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Questions about the form of an expression. None of them looks inside a subquery. */
public final class Expressions {
    private Expressions() {}

    /** A text that two expressions share when they differ only in spelling, position and table qualifiers. */
    public static String shape(Expression expression) {
        List<Expression> operands = operands(expression);
        return operands.isEmpty()
                ? label(expression)
                : operands.stream()
                        .map(Expressions::shape)
                        .collect(Collectors.joining(",", label(expression) + "(", ")"));
    }

    /** The expression and all those inside it, outermost first. */
    public static List<Expression> parts(Expression expression) {
        List<Expression> parts = new ArrayList<>(List.of(expression));
        for (int i = 0; i < parts.size(); i++) {
            parts.addAll(operands(parts.get(i)));
        }
        return parts;
    }

    /** The columns that it mentions, each once. */
    public static List<String> columnNames(Expression expression) {
        return parts(expression).stream()
                .flatMap(part -> part instanceof ColumnName column ? Stream.of(column.name()) : Stream.empty())
                .distinct()
                .toList();
    }

    /** Where the expression's text begins, as exprLocation finds it. */
    public static int start(Expression expression) {
        List<Expression> operands = operands(expression);
        return operands.isEmpty() ? expression.position() : Math.min(expression.position(), start(operands.get(0)));
    }

    public static List<Expression> operands(Expression expression) {
        if (expression instanceof Prefix e) {
            return List.of(e.operand());
        } else if (expression instanceof Infix e) {
            return List.of(e.left(), e.right());
        } else if (expression instanceof Junction e) {
            return e.operands();
        } else if (expression instanceof Not e) {
            return List.of(e.operand());
        } else if (expression instanceof IsNull e) {
            return List.of(e.operand());
        } else if (expression instanceof IsBoolean e) {
            return List.of(e.operand());
        } else if (expression instanceof IsDistinct e) {
            return List.of(e.left(), e.right());
        } else if (expression instanceof InList e) {
            return Stream.concat(Stream.of(e.operand()), e.items().stream()).toList();
        } else if (expression instanceof Any e) {
            return List.of(e.operand(), e.set());
        } else if (expression instanceof Case e) {
            Stream<Expression> branches = e.branches().stream().flatMap(b -> Stream.of(b.condition(), b.result()));
            return Stream.concat(
                            Stream.concat(Stream.ofNullable(e.subject()), branches), Stream.ofNullable(e.otherwise()))
                    .toList();
        } else if (expression instanceof Cast e) {
            return List.of(e.operand());
        } else if (expression instanceof Call e) {
            Stream<Expression> keys = e.orderBy().stream().map(Query.SortKey::value);
            return Stream.concat(Stream.concat(e.arguments().stream(), keys), Stream.ofNullable(e.filter()))
                    .toList();
        } else if (expression instanceof Expression.NamedArgument e) {
            return List.of(e.value());
        } else if (expression instanceof Expression.Row e) {
            return e.items();
        } else if (expression instanceof Expression.Field e) {
            return List.of(e.row());
        } else if (expression instanceof Expression.Subscript e) {
            return Stream.concat(Stream.of(e.operand()), e.indexes().stream()).toList();
        }
        return expression instanceof ArrayOf e ? e.items() : List.of();
    }

    /** What an expression does with its operands. */
    public static String label(Expression expression) {
        if (expression instanceof ColumnName e) {
            return '"' + e.name() + '"';
        } else if (expression instanceof Literal e) {
            return e.kind() + "'" + (e.kind() == LiteralKind.BOOLEAN ? e.text().toLowerCase(Locale.ROOT) : e.text())
                    + "'";
        } else if (expression instanceof Parameter e) {
            return "$" + e.number();
        } else if (expression instanceof Prefix e) {
            return e.operator();
        } else if (expression instanceof Infix e) {
            return e.operator();
        } else if (expression instanceof Junction e) {
            return e.and() ? "and" : "or";
        } else if (expression instanceof IsBoolean e) {
            return "is " + e.value();
        } else if (expression instanceof Any e) {
            return e.operator() + " any";
        } else if (expression instanceof Cast e) {
            return "::" + e.type().name() + e.type().modifiers();
        } else if (expression instanceof Call e) {
            return e.name()
                    + (e.distinct() ? " distinct" : "")
                    + e.orderBy().stream()
                            .map(key -> key.descending() + "/" + key.nullsFirst())
                            .toList()
                    + (e.filter() == null ? "" : " filter");
        } else if (expression instanceof Expression.NamedArgument e) {
            return e.name() + " =>";
        } else if (expression instanceof Expression.Field e) {
            return "." + e.name();
        } else if (expression instanceof Subquery e) {
            return "subquery at " + e.position();
        }
        return expression.getClass().getSimpleName();
    }
}
