package io.tuplock.internal.sql.plan;

import io.tuplock.internal.sql.ast.Expression.Call;
import io.tuplock.internal.sql.client.Errors;
import io.tuplock.internal.sql.client.ResultColumn;
import io.tuplock.internal.sql.exec.AggregateNode;
import io.tuplock.internal.sql.exec.FunctionScan;
import io.tuplock.internal.sql.expr.ArrayTypes;
import io.tuplock.internal.sql.expr.ColumnValue;
import io.tuplock.internal.sql.expr.Constant;
import io.tuplock.internal.sql.expr.Expr;
import io.tuplock.internal.sql.expr.FromRow;
import io.tuplock.internal.sql.expr.Strict;
import io.tuplock.internal.sql.expr.Values;
import io.tuplock.internal.sql.function.Aggregate;
import io.tuplock.internal.sql.function.CallContext;
import io.tuplock.internal.sql.function.Functions;
import io.tuplock.internal.sql.function.Signature;
import io.tuplock.internal.sql.function.SqlFunction;
import io.tuplock.internal.sql.function.TableFunction;
import io.tuplock.internal.sql.function.TextFunctions;
import io.tuplock.internal.sql.names.PostgresNames;
import io.tuplock.internal.sql.type.Casts.Context;
import io.tuplock.internal.sql.type.SqlType;
import io.tuplock.model.SqlState;
import io.tuplock.model.TuplockException;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Analyses calls: of functions, of aggregates, and of the forms that only look like functions. */
final class CallBinder {
    private final Binder binder;
    private final Coercions coercions;
    private final CallContext session;

    CallBinder(Binder binder) {
        this.binder = binder;
        this.coercions = binder.coercions;
        this.session = binder.planning.session;
    }

    Expr bind(Call call) {
        String name = call.name();
        if (Aggregate.exists(name)) {
            return aggregate(call);
        }
        if (call.star() || call.distinct() || call.filter() != null) {
            String clause = call.star() ? name + "(*)" : call.distinct() ? "DISTINCT" : "FILTER";
            throw Errors.error(
                    Errors.WRONG_OBJECT_TYPE, "%s specified, but %s is not an aggregate function", clause, name);
        }
        if (name.equals("normalize")) {
            // Its second argument is a keyword, which would be taken for a column.
            throw Errors.error(SqlState.FEATURE_NOT_SUPPORTED, "function normalize is not supported");
        }
        if (name.equals("coalesce") && !call.arguments().isEmpty()) {
            return binder.conditionally(() -> coalesce(coercions.unify(binder.bindAll(call.arguments()), "COALESCE")));
        }
        List<Expr> arguments = binder.bindAll(call.arguments());
        Expr special = arguments.isEmpty() ? null : special(name, arguments);
        if (special != null) {
            return special;
        }
        Signature function = resolve(name, arguments);
        if (function instanceof TableFunction rows) {
            return setFunction(rows, converted(arguments, rows.parameters()));
        }
        return scalar((SqlFunction) function, converted(arguments, function.parameters()));
    }

    /** Analyses a call in FROM. A function of one value gives one row. */
    FunctionScan scan(Call call) {
        try {
            if (binder.planning.functions.givesRows(call.name())) {
                List<Expr> arguments = binder.bindAll(call.arguments());
                TableFunction function = (TableFunction) resolve(call.name(), arguments);
                return new FunctionScan(binder.planning.state, function, converted(arguments, function.parameters()));
            }
        } catch (TuplockException e) {
            throw Errors.placed(e, call.position());
        }
        Expr value = binder.bind(call);
        List<ResultColumn> column = List.of(new ResultColumn(call.name(), value.type()));
        TableFunction once = new TableFunction(
                call.name(),
                List.of(),
                column,
                TableFunction.listing((context, none) -> Collections.singletonList(new Object[] {value.value()})));
        return new FunctionScan(binder.planning.state, once, List.of());
    }

    private Signature resolve(String name, List<Expr> arguments) {
        Functions functions = binder.planning.functions;
        Signature found = functions
                .resolve(name, types(arguments))
                .orElseThrow(() -> !functions.has(name) && PostgresNames.FUNCTIONS.contains(name)
                        ? Errors.error(SqlState.FEATURE_NOT_SUPPORTED, "function %s is not supported", name)
                        : undefined(name, arguments));
        if (found instanceof Signature.LeftOut) {
            throw Errors.error(
                    SqlState.FEATURE_NOT_SUPPORTED, "function %s is not supported", describe(name, found.parameters()));
        }
        return found;
    }

    private Expr scalar(SqlFunction function, List<Expr> arguments) {
        Object[] values = new Object[arguments.size()];
        boolean isVolatile = function.volatility() == SqlFunction.Volatility.VOLATILE;
        Expr call = new Expr(function.result(), 1, isVolatile, arguments) {
            @Override
            public @Nullable Object value() {
                Expr.evaluate(arguments, values);
                return function.strict() && Values.hasNull(values)
                        ? null
                        : function.body().call(session, values);
            }
        };
        if (function.volatility() == SqlFunction.Volatility.IMMUTABLE) {
            return coercions.fold(call, arguments.toArray(new Expr[0]));
        }
        binder.planning.mutable = true;
        binder.planning.sideEffects += SideEffects.areHadBy(function.name()) ? 1 : 0;
        return call;
    }

    private Expr setFunction(TableFunction function, List<Expr> arguments) {
        List<FunctionScan> found = binder.scope.setFunctions;
        if (found == null) {
            throw Errors.error(
                    SqlState.FEATURE_NOT_SUPPORTED,
                    "set-returning functions are not allowed in %s",
                    binder.scope.clause);
        }
        if (!found.isEmpty() || function.columns().size() > 1 || coercions.conditionalDepth > 0) {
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
        Expr filter = binder.ungrouped(() -> binder.in("FILTER").condition(call.filter(), "FILTER"));
        binder.in(clause).scope.setFunctions = setFunctions;
        List<FromRow> read =
                arguments.stream().flatMap(each -> each.rows().stream()).toList();
        if (!read.isEmpty() && scope.outerRows.containsAll(read)) {
            throw Errors.error(
                    SqlState.FEATURE_NOT_SUPPORTED, "an aggregate of an outer query's columns is not supported");
        }
        Aggregate function =
                Aggregate.resolve(call.name(), types(arguments)).orElseThrow(() -> undefined(call.name(), arguments));
        grouping.calls.add(
                new AggregateNode.Call(function, converted(arguments, function.parameters()), call.distinct(), filter));
        return new ColumnValue(grouping.results, grouping.calls.size() - 1, function.result());
    }

    /** The forms whose arguments may be of any type. */
    private @Nullable Expr special(String name, List<Expr> arguments) {
        Expr first = arguments.get(0);
        return switch (name) {
            case "greatest" -> extreme(coercions.unify(arguments, "GREATEST"), 1);
            case "least" -> extreme(coercions.unify(arguments, "LEAST"), -1);
            case "nullif" -> arguments.size() == 2 ? nullIf(first, arguments.get(1)) : null;
            case "concat" -> concat(arguments.stream().map(coercions::known).toList());
            case "pg_typeof" -> new Constant(SqlType.TEXT, first.type().displayName());
            case "cardinality" ->
                ArrayTypes.elementOf(first.type()).isEmpty()
                        ? null
                        : Strict.unary(SqlType.INT4, first, items -> ((List<?>) items).size());
            default -> null;
        };
    }

    private static Expr coalesce(List<Expr> alternatives) {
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

    private static Expr concat(List<Expr> parts) {
        return Expr.of(SqlType.TEXT, parts, () -> {
            String text = "";
            for (Expr part : parts) {
                Object value = part.value();
                text = value == null
                        ? text
                        : TextFunctions.concatenate(text, part.type().format(value));
            }
            return text;
        });
    }

    private List<Expr> converted(List<Expr> arguments, List<SqlType> parameters) {
        return IntStream.range(0, arguments.size())
                .mapToObj(i -> coercions.to(arguments.get(i), parameters.get(i), Context.IMPLICIT))
                .toList();
    }

    static List<SqlType> types(List<Expr> expressions) {
        return expressions.stream().map(Expr::type).toList();
    }

    private static TuplockException undefined(String name, List<Expr> arguments) {
        return Errors.error(Errors.UNDEFINED_FUNCTION, "function %s does not exist", describe(name, types(arguments)));
    }

    private static String describe(String name, List<SqlType> types) {
        return types.stream().map(SqlType::displayName).collect(Collectors.joining(", ", name + "(", ")"));
    }
}
