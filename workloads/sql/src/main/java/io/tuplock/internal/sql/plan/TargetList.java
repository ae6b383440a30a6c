package io.tuplock.internal.sql.plan;

import io.tuplock.internal.sql.ast.Expression;
import io.tuplock.internal.sql.ast.Expressions;
import io.tuplock.internal.sql.ast.Query;
import io.tuplock.internal.sql.client.Errors;
import io.tuplock.internal.sql.exec.Projection;
import io.tuplock.internal.sql.exec.Returning;
import io.tuplock.internal.sql.expr.Expr;
import io.tuplock.internal.sql.expr.FromRow;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A target or RETURNING list with its stars spelled out and its columns named. */
final class TargetList {
    private static final int MAX_ENTRIES = 1664;

    /** A star's columns come bound, since their names may be ambiguous. */
    private record Item(String name, Expression written, Scope.@Nullable Range range, int column) {}

    private final List<Item> items = new ArrayList<>();

    TargetList(Scope scope, List<Query.Target> targets) {
        for (Query.Target target : targets) {
            if (target.value() instanceof Expression.Star star) {
                expand(scope, star);
            } else {
                items.add(new Item(nameOf(target), target.value(), null, 0));
            }
            if (items.size() > MAX_ENTRIES) {
                throw Errors.error(Errors.TOO_MANY_COLUMNS, "target lists can have at most %s entries", MAX_ENTRIES);
            }
        }
    }

    static Returning returning(Binder binder, List<Query.Target> targets) {
        TargetList list = new TargetList(binder.in("RETURNING").scope, targets);
        return new Returning(
                new Projection(list.names(), list.bind(binder, true)),
                binder.scope.ranges.get(0).row(),
                new FromRow(),
                new FromRow());
    }

    private void expand(Scope scope, Expression.Star star) {
        Scope.Range range = scope.ranges.isEmpty() ? null : scope.ranges.get(0);
        if (star.table() != null && (range == null || !range.alias().equals(star.table()))) {
            throw Errors.placed(scope.noSuchRange(star.table()), star.position());
        }
        if (range == null) {
            throw Errors.at(star.position(), Errors.SYNTAX_ERROR, "SELECT * with no tables specified is not valid");
        }
        for (int i = 0; i < range.columns().size(); i++) {
            String name = range.columns().get(i).name();
            items.add(new Item(name, new Expression.ColumnName(range.alias(), name, star.position()), range, i));
        }
    }

    List<String> names() {
        return items.stream().map(Item::name).toList();
    }

    List<Expression> expressions() {
        return items.stream().map(Item::written).toList();
    }

    /** Unless {@code resolveUnknowns}, a literal keeps waiting for a type, which INSERT then gives it. */
    List<Expr> bind(Binder binder, boolean resolveUnknowns) {
        List<Expr> bound = new ArrayList<>();
        for (Item item : items) {
            if (item.range == null) {
                bound.add(binder.bind(item.written, resolveUnknowns ? binder.coercions::known : same -> same));
            } else {
                binder.scope.checkGrouped(item.range, item.name);
                bound.add(item.range.column(item.column));
            }
        }
        return bound;
    }

    /** The item that an ORDER BY or GROUP BY key stands for by its number or name, or -1. */
    int find(Expression key, String clause) {
        if (key instanceof Expression.Literal literal) {
            if (literal.kind() != Expression.LiteralKind.NUMBER
                    || !literal.text().matches("-?\\d{1,9}")) {
                throw Errors.at(key.position(), Errors.SYNTAX_ERROR, "non-integer constant in %s", clause);
            }
            int number = Integer.parseInt(literal.text());
            if (number < 1 || number > items.size()) {
                throw Errors.at(
                        key.position(),
                        Errors.INVALID_COLUMN_REFERENCE,
                        "%s position %s is not in select list",
                        clause,
                        number);
            }
            return number - 1;
        }
        if (!(key instanceof Expression.ColumnName name) || name.table() != null) {
            return -1;
        }
        Stream<Item> named = items.stream().filter(item -> item.name.equals(name.name()));
        if (named.map(item -> Expressions.shape(item.written)).distinct().count() > 1) {
            throw Errors.at(key.position(), Errors.AMBIGUOUS_COLUMN, "%s \"%s\" is ambiguous", clause, name.name());
        }
        return names().indexOf(name.name());
    }

    /** The item that is written as this expression is, or -1. */
    int findSame(Expression key) {
        return expressions().stream().map(Expressions::shape).toList().indexOf(Expressions.shape(key));
    }

    /** Mirrors FigureColname. */
    static String nameOf(Query.Target target) {
        if (target.alias() != null) {
            return target.alias();
        }
        String name = ownName(target.value());
        if (name != null) {
            return name;
        }
        if (target.value() instanceof Expression.Cast cast) {
            return Coercions.named(cast.type()).shortName().replaceFirst("^_", "");
        }
        return target.value() instanceof Expression.Case ? "case" : "?column?";
    }

    private static @Nullable String ownName(@Nullable Expression expression) {
        if (expression instanceof Expression.ColumnName column) {
            return column.name();
        } else if (expression instanceof Expression.Call call) {
            return call.name();
        } else if (expression instanceof Expression.Field field) {
            return field.name();
        } else if (expression instanceof Expression.Subscript subscript) {
            return ownName(subscript.operand());
        } else if (expression instanceof Expression.Row) {
            return "row";
        } else if (expression instanceof Expression.Cast cast) {
            return ownName(cast.operand());
        } else if (expression instanceof Expression.Case choice) {
            return ownName(choice.otherwise());
        } else if (expression instanceof Expression.Subquery subquery) {
            if (subquery.kind() != Expression.SubqueryKind.SCALAR) {
                return subquery.kind().name().toLowerCase(Locale.ROOT);
            }
            return subquery.query().body() instanceof Query.Select select
                            && !select.targets().isEmpty()
                    ? nameOf(select.targets().get(0))
                    : null;
        }
        return expression instanceof Expression.ArrayOf ? "array" : null;
    }
}
