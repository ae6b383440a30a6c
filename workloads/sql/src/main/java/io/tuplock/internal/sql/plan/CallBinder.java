package io.tuplock.internal.sql.plan;

import io.tuplock.internal.error.ErrorFields;
import io.tuplock.internal.sql.ast.Expression;
import io.tuplock.internal.sql.ast.Expression.Call;
import io.tuplock.internal.sql.ast.Expressions;
import io.tuplock.internal.sql.ast.Name;
import io.tuplock.internal.sql.ast.Query;
import io.tuplock.internal.sql.catalog.Catalog;
import io.tuplock.internal.sql.catalog.RoutineDef;
import io.tuplock.internal.sql.client.Errors;
import io.tuplock.internal.sql.client.ResultColumn;
import io.tuplock.internal.sql.exec.AggregateNode;
import io.tuplock.internal.sql.exec.FunctionScan;
import io.tuplock.internal.sql.expr.ColumnValue;
import io.tuplock.internal.sql.expr.Expr;
import io.tuplock.internal.sql.expr.FromRow;
import io.tuplock.internal.sql.function.Aggregate;
import io.tuplock.internal.sql.function.Overload;
import io.tuplock.internal.sql.function.SqlFunction;
import io.tuplock.internal.sql.function.TableFunction;
import io.tuplock.internal.sql.names.PostgresNames;
import io.tuplock.internal.sql.type.SqlType;
import io.tuplock.model.SqlState;
import io.tuplock.model.TuplockException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Analyses calls: of functions, of aggregates, and of the forms that only look like functions. */
final class CallBinder {
    private final Binder binder;
    private final Coercions coercions;
    private final Overloads overloads;
    private final IdentityHashMap<Overload, RoutineDef> routineOf = new IdentityHashMap<>();
    private boolean procedure;
    private @Nullable RoutineDef scanned;

    CallBinder(Binder binder) {
        this.binder = binder;
        this.coercions = binder.coercions;
        this.overloads = new Overloads(binder.planning);
    }

    Expr bind(Call call) {
        String name = call.name();
        if (Aggregate.exists(name)) {
            return aggregate(call);
        }
        if (call.star()
                || call.distinct()
                || call.filter() != null
                || !call.orderBy().isEmpty()) {
            String clause = call.star()
                    ? name + "(*)"
                    : call.distinct() ? "DISTINCT" : call.filter() != null ? "FILTER" : "ORDER BY";
            throw Errors.error(
                    Errors.WRONG_OBJECT_TYPE, "%s specified, but %s is not an aggregate function", clause, name);
        }
        if (name.equals("merge_action") && call.arguments().isEmpty()) {
            return binder.scope.mergeAction();
        }
        if (name.equals("normalize")) {
            // Its second argument is a keyword, which would be taken for a column.
            throw Errors.error(SqlState.FEATURE_NOT_SUPPORTED, "function normalize is not supported");
        }
        if (name.equals("coalesce") && !call.arguments().isEmpty()) {
            return binder.conditionally(() -> coalesce(coercions.unify(binder.bindAll(call.arguments()), "COALESCE")));
        }
        List<Expr> arguments = arguments(call);
        Expr special = arguments.isEmpty() ? null : special(name, arguments);
        if (special != null) {
            return special;
        }
        Overloads.Choice choice = resolve(call, arguments);
        if (choice.function() instanceof TableFunction rows) {
            if (name.equals("unnest") && arguments.size() > 1) {
                throw undefined(name, arguments);
            }
            if (binder.scope.limited && routines(call).stream().anyMatch(RoutineDef::locksAsItIsRead)) {
                throw ErrorFields.withHint(
                        Errors.unsupported(
                                call.position(),
                                "LIMIT over a select list with a function that locks the rows that it returns"),
                        "PostgreSQL would stop the function early. Put the LIMIT inside it, or call it in FROM.");
            }
            return setFunction(rows.gathered(), choice.arguments());
        }
        SqlFunction function = (SqlFunction) choice.function();
        binder.planning.takesNulls |= !function.strict();
        RoutineDef routine = routineOf.get(choice.overload());
        Expr inlined = routine == null
                ? null
                : new Inliner(binder.planning, routine, choice.arguments()).value(function.result());
        return inlined == null ? overloads.call(function, choice.arguments()) : inlined;
    }

    /** The body of the function that {@link #scan} has analysed, if that can stand for the scan. */
    @Nullable
    Subselect inlined(FunctionScan scan) {
        return scanned == null ? null : new Inliner(binder.planning, scanned, scan.arguments()).rows(scan.columns());
    }

    /** Analyses a call in FROM. A function of one value gives one row. */
    FunctionScan scan(Call call) {
        try {
            if (candidates(call).stream().anyMatch(Overload::givesRows)) {
                Overloads.Choice choice = resolve(call, arguments(call));
                if (choice.function() instanceof TableFunction function) {
                    scanned = routineOf.get(choice.overload());
                    return new FunctionScan(binder.planning.state, function.spread(), choice.arguments());
                }
            }
        } catch (TuplockException e) {
            throw Errors.placed(e, call.position());
        }
        Expr value = binder.bind(call);
        List<RoutineDef> routines = routines(call);
        String name = routines.size() == 1 ? routines.get(0).columnName() : call.name();
        List<ResultColumn> column = List.of(new ResultColumn(name, value.type()));
        TableFunction once = new TableFunction(
                call.name(),
                List.of(value.type()),
                column,
                false,
                TableFunction.listing((context, given) -> Collections.singletonList(given.clone())));
        return new FunctionScan(binder.planning.state, once.spread(), List.of(value));
    }

    /** Analyses the call in a CALL. */
    Expr procedure(Call call) {
        procedure = true;
        Overloads.Choice choice = resolve(call, arguments(call));
        return overloads.call((SqlFunction) choice.function(), choice.arguments());
    }

    /** What is built in comes first, as pg_catalog does in a search path. */
    private List<Overload> candidates(Call call) {
        boolean builtIn = !procedure && (call.schema() == null || call.schema().equals(Catalog.BUILT_IN));
        List<Overload> all = new ArrayList<>(builtIn ? binder.planning.functions.named(call.name()) : List.of());
        for (RoutineDef routine : routines(call)) {
            if (routine.spec().isProcedure() == procedure) {
                Overload overload = binder.planning.planner.overload(routine);
                routineOf.put(overload, routine);
                all.add(overload);
            }
        }
        return all;
    }

    private List<RoutineDef> routines(Call call) {
        Name name = new Name(call.schema(), call.name(), call.position());
        Catalog catalog = binder.planning.planner.names();
        catalog.checkSchema(name);
        return catalog.find(name, RoutineDef.class::isInstance).stream()
                .map(RoutineDef.class::cast)
                .toList();
    }

    private List<Expr> arguments(Call call) {
        return binder.bindAll(call.arguments().stream()
                .map(each -> each instanceof Expression.NamedArgument named ? named.value() : each)
                .toList());
    }

    private Overloads.Choice resolve(Call call, List<Expr> arguments) {
        List<String> names = new ArrayList<>();
        for (Expression argument : call.arguments()) {
            if (argument instanceof Expression.NamedArgument named && !names.contains(named.name())) {
                names.add(named.name());
            } else if (argument instanceof Expression.NamedArgument named) {
                throw Errors.error(Errors.SYNTAX_ERROR, "argument name \"%s\" used more than once", named.name());
            } else if (!names.isEmpty()) {
                throw Errors.error(Errors.SYNTAX_ERROR, "positional argument cannot follow named argument");
            }
        }
        List<Overload> candidates = candidates(call);
        Overloads.Choice choice = overloads.choose(candidates, arguments, names);
        if (choice == null
                && !names.isEmpty()
                && candidates.stream().anyMatch(each -> each.names().isEmpty())) {
            throw Errors.error(SqlState.FEATURE_NOT_SUPPORTED, "a named argument of %s is not supported", call.name());
        }
        String shown =
                Overloads.describe(new Name(call.schema(), call.name(), 0).qualified(), Overloads.types(arguments));
        if (choice == null && candidates.isEmpty() && !routines(call).isEmpty()) {
            throw Errors.error(Errors.WRONG_OBJECT_TYPE, "%s is %sa procedure", shown, procedure ? "not " : "");
        } else if (choice == null && procedure) {
            throw Errors.error(Errors.UNDEFINED_FUNCTION, "procedure %s does not exist", shown);
        }
        if (choice == null) {
            throw candidates.isEmpty() && PostgresNames.FUNCTIONS.contains(call.name())
                    ? Errors.error(SqlState.FEATURE_NOT_SUPPORTED, "function %s is not supported", call.name())
                    : undefined(new Name(call.schema(), call.name(), 0).qualified(), arguments);
        }
        return choice;
    }

    private Expr setFunction(TableFunction function, List<Expr> arguments) {
        List<FunctionScan> found = binder.scope.setFunctions;
        if (found == null) {
            throw Errors.error(
                    SqlState.FEATURE_NOT_SUPPORTED,
                    "set-returning functions are not allowed in %s",
                    binder.scope.clause);
        }
        boolean nested = found.stream()
                .anyMatch(
                        other -> arguments.stream().anyMatch(each -> each.rows().contains(other.row())));
        if (nested || coercions.conditionalDepth > 0) {
            throw Errors.error(
                    SqlState.FEATURE_NOT_SUPPORTED,
                    "this use of set-returning function %s is not supported",
                    function.name());
        }
        FunctionScan scan = new FunctionScan(binder.planning.state, function, arguments);
        found.add(scan);
        return new ColumnValue(scan.row(), 0, function.columns().get(0).type());
    }

    private Expr aggregate(Call call) {
        Scope scope = binder.scope;
        Grouping grouping = scope.grouping;
        if (grouping == null) {
            throw scope.clause.isEmpty()
                    ? Errors.error(Errors.GROUPING_ERROR, "aggregate function calls cannot be nested")
                    : Errors.error(Errors.GROUPING_ERROR, "aggregate functions are not allowed in %s", scope.clause);
        }
        if (call.name().equals("count") && call.arguments().isEmpty() && !call.star()) {
            throw Errors.error(
                    Errors.WRONG_OBJECT_TYPE, "count(*) must be used to call a parameterless aggregate function");
        }
        String clause = scope.clause;
        List<FunctionScan> setFunctions = scope.setFunctions;
        scope.setFunctions = null;
        List<Expr> arguments = binder.ungrouped(() -> binder.in("").bindAll(call.arguments()));
        List<Expr> keys = binder.ungrouped(() -> call.orderBy().stream()
                .map(key -> coercions.known(binder.bind(key.value())))
                .toList());
        Expr filter = binder.ungrouped(() -> binder.in("FILTER").condition(call.filter(), "FILTER"));
        binder.in(clause).scope.setFunctions = setFunctions;
        boolean namesOwnColumn = call.arguments().stream()
                .flatMap(each -> Expressions.parts(each).stream())
                .anyMatch(part -> part instanceof Expression.ColumnName name && scope.findHere(name) != null);
        List<FromRow> read =
                arguments.stream().flatMap(each -> each.rows().stream()).toList();
        if (!namesOwnColumn && !read.isEmpty() && scope.areOuter(read)) {
            throw Errors.error(
                    SqlState.FEATURE_NOT_SUPPORTED, "an aggregate of an outer query's columns is not supported");
        }
        Aggregate function = Aggregate.resolve(call.name(), Overloads.types(arguments))
                .orElseThrow(() -> undefined(call.name(), arguments));
        List<Expr> inputs = new ArrayList<>(overloads.converted(arguments, function.parameters()));
        inputs.addAll(keys);
        Aggregate whole = keys.isEmpty() ? function : function.sorted(Overloads.types(keys), order(call, keys));
        grouping.calls.add(new AggregateNode.Call(call.name(), whole, inputs, call.distinct(), filter));
        return new ColumnValue(grouping.results, grouping.calls.size() - 1, function.result());
    }

    /** The order of an aggregate's rows, in which its keys follow its arguments. */
    private static Comparator<@Nullable Object[]> order(Call call, List<Expr> keys) {
        List<String> arguments =
                call.arguments().stream().map(Expressions::shape).toList();
        List<Comparator<@Nullable Object[]>> orders = new ArrayList<>();
        for (int i = 0; i < keys.size(); i++) {
            Query.SortKey key = call.orderBy().get(i);
            if (call.distinct() && !arguments.contains(Expressions.shape(key.value()))) {
                throw Errors.error(
                        Errors.INVALID_COLUMN_REFERENCE,
                        "in an aggregate with DISTINCT, ORDER BY expressions must appear in argument list");
            }
            int column = arguments.size() + i;
            Comparator<Object> ascending = keys.get(i).type()::compare;
            Comparator<Object> values = key.descending() ? ascending.reversed() : ascending;
            Comparator<@Nullable Object> all =
                    key.nullsFirst() ? Comparator.nullsFirst(values) : Comparator.nullsLast(values);
            orders.add((a, b) -> all.compare(a[column], b[column]));
        }
        return orders.stream().reduce(Comparator::thenComparing).orElseThrow();
    }

    /** The forms whose arguments may be of any type. */
    private @Nullable Expr special(String name, List<Expr> arguments) {
        Expr first = arguments.get(0);
        return switch (name) {
            case "greatest" -> extreme(coercions.unify(arguments, "GREATEST"), 1);
            case "least" -> extreme(coercions.unify(arguments, "LEAST"), -1);
            case "nullif" -> arguments.size() == 2 ? nullIf(first, arguments.get(1)) : null;

            default -> null;
        };
    }

    static Expr coalesce(List<Expr> alternatives) {
        return Expr.of(Coercions.typeOf(alternatives), alternatives, () -> {
            Object value = null;
            for (int i = 0; value == null && i < alternatives.size(); i++) {
                value = alternatives.get(i).value();
            }
            return value;
        });
    }

    private static Expr extreme(List<Expr> candidates, int sign) {
        SqlType type = Coercions.typeOf(candidates);
        return Expr.of(type, candidates, () -> {
            Object best = null;
            for (Expr candidate : candidates) {
                Object value = candidate.value();
                if (value != null && (best == null || sign * type.compare(value, best) > 0)) {
                    best = value;
                }
            }
            return best;
        });
    }

    private Expr nullIf(Expr left, Expr right) {
        OperatorBinder.Comparands pair = binder.operators.comparands("=", left, right);
        return Expr.of(pair.left().type(), List.of(pair.left(), pair.right()), () -> {
            Object value = pair.left().value();
            return pair.isSameAsRight(value) ? null : value;
        });
    }

    private static TuplockException undefined(String name, List<Expr> arguments) {
        return Errors.error(
                Errors.UNDEFINED_FUNCTION,
                "function %s does not exist",
                Overloads.describe(name, Overloads.types(arguments)));
    }
}
