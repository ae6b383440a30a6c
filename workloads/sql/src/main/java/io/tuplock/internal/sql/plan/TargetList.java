package io.tuplock.internal.sql.plan;

import io.tuplock.internal.sql.ast.Expression;
import io.tuplock.internal.sql.ast.Query;
import io.tuplock.internal.sql.client.Errors;
import io.tuplock.internal.sql.exec.Projection;
import io.tuplock.internal.sql.exec.Returning;
import io.tuplock.internal.sql.expr.Expr;
import io.tuplock.internal.sql.expr.FromRow;
import io.tuplock.internal.sql.expr.RoutineVariables;
import io.tuplock.model.TuplockException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A target or RETURNING list with its stars spelled out and its columns named. */
final class TargetList {
    /** A star's columns come bound, since their names may be ambiguous. */
    private record Item(
            String name, Expression written, @Nullable Expr column) {}

    private final Scope scope;
    private final @Nullable RoutineVariables variables;
    private final List<Item> items = new ArrayList<>();

    TargetList(Planning planning, Scope scope, List<Query.Target> targets) {
        this.variables = planning.variables();
        this.scope = scope;
        for (Query.Target target : targets) {
            if (target.value() instanceof Expression.Star star) {
                expand(star);
            } else {
                items.add(new Item(nameOf(target), target.value(), null));
            }
            if (items.size() > FromRow.MAX_WIDTH) {
                throw Errors.error(
                        Errors.TOO_MANY_COLUMNS, "target lists can have at most %s entries", FromRow.MAX_WIDTH);
            }
        }
    }

    /** The list sees the statement's ranges, but the row that was written in place of its target's, and OLD and NEW. */
    static Returning returning(
            Planning planning,
            Scope scope,
            List<NamespaceItem> ranges,
            NamespaceItem target,
            List<Query.Target> targets) {
        Returning none = new Returning(
                new Projection(planning.state, List.of(), List.of()), new FromRow(), new FromRow(), new FromRow());
        if (targets.isEmpty()) {
            return none;
        }
        List<NamespaceItem> visible = new ArrayList<>();
        for (NamespaceItem range : ranges) {
            visible.add(
                    range.rows().equals(target.rows())
                            ? NamespaceItem.of(
                                    String.valueOf(target.alias()), target.columns(), none.current(), target.table())
                            : range);
        }
        Map.of("old", none.oldRow(), "new", none.newRow()).forEach((alias, row) -> {
            if (ranges.stream().noneMatch(range -> alias.equals(range.alias()))) {
                visible.add(NamespaceItem.of(alias, target.columns(), row, target.table())
                        .hidingColumns());
            }
        });
        TargetList list = new TargetList(planning, scope.with(visible), targets);
        Projection projection = new Projection(
                planning.state, list.names(), list.bind(new Binder(planning, scope).in("RETURNING"), true));
        return new Returning(projection, none.current(), none.oldRow(), none.newRow());
    }

    private void expand(Expression.Star star) {
        Expr variable = star.table() == null || scope.hasRange(star.table()) || variables == null
                ? null
                : variables.find(null, star.table());
        if (variable != null && variable.type().hasFields()) {
            variable.type()
                    .fieldNames()
                    .forEach(name -> items.add(
                            new Item(name, new Expression.ColumnName(star.table(), name, star.position()), null)));
            return;
        }
        List<NamespaceItem> ranges;
        try {
            ranges = star.table() == null
                    ? scope.ranges.stream()
                            .filter(range -> !range.qualifiedOnly())
                            .toList()
                    : List.of(scope.readRange(star.table()));
        } catch (TuplockException e) {
            throw Errors.placed(e, star.position());
        }
        if (ranges.isEmpty()) {
            throw Errors.at(star.position(), Errors.SYNTAX_ERROR, "SELECT * with no tables specified is not valid");
        }
        for (NamespaceItem range : ranges) {
            for (int i = 0; i < range.columns().size(); i++) {
                String name = range.columns().get(i).name();
                items.add(new Item(
                        name,
                        new Expression.ColumnName(range.alias(), name, star.position()),
                        range.values().get(i)));
            }
        }
    }

    List<String> names() {
        return items.stream().map(Item::name).toList();
    }

    List<Expression> expressions() {
        return items.stream().map(Item::written).toList();
    }

    /** Unless {@code resolveUnknowns}, a literal keeps waiting for a type, which INSERT or UNION then gives it. */
    List<Expr> bind(Binder binder, boolean resolveUnknowns) {
        List<Expr> bound = new ArrayList<>();
        for (Item item : items) {
            if (item.column == null) {
                bound.add(binder.bind(item.written, resolveUnknowns ? binder.coercions::known : same -> same));
            } else {
                scope.checkGrouped(item.column, item.name);
                bound.add(item.column);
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
        if (named.map(this::meaning).distinct().count() > 1) {
            throw Errors.at(key.position(), Errors.AMBIGUOUS_COLUMN, "%s \"%s\" is ambiguous", clause, name.name());
        }
        return names().indexOf(name.name());
    }

    /** The same, or else the item that is written as the key is. */
    int findAny(Expression key, String clause) {
        int named = find(key, clause);
        return named >= 0 ? named : items.stream().map(this::meaning).toList().indexOf(scope.meaning(key));
    }

    private Object meaning(Item item) {
        return item.column == null ? scope.meaning(item.written) : Grouping.meaningOf(item.column, item.name);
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
            return Coercions.columnName(cast.type());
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
