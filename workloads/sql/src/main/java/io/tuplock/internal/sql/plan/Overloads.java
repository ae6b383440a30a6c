package io.tuplock.internal.sql.plan;

import io.tuplock.internal.sql.client.Errors;
import io.tuplock.internal.sql.expr.Expr;
import io.tuplock.internal.sql.expr.Values;
import io.tuplock.internal.sql.function.CallContext;
import io.tuplock.internal.sql.function.Overload;
import io.tuplock.internal.sql.function.Signature;
import io.tuplock.internal.sql.function.SqlFunction;
import io.tuplock.internal.sql.type.Casts;
import io.tuplock.internal.sql.type.SqlType;
import io.tuplock.model.SqlState;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Chooses among the functions or operators of one name, and makes the call. */
final class Overloads {
    /** A function, and the arguments in the order and of the types of its parameters. */
    record Choice(Overload overload, Signature function, List<Expr> arguments) {}

    private final Planning planning;

    Overloads(Planning planning) {
        this.planning = planning;
    }

    /**
     * Finds the overload that fits best; among equals, the first.
     *
     * @param names those of the last arguments, if the call names any
     */
    @Nullable
    Choice choose(List<Overload> candidates, List<Expr> arguments, List<String> names) {
        Choice best = null;
        int bestFit = -1;
        for (Overload candidate : candidates) {
            List<Expr> arranged = arranged(candidate, arguments, names);
            Signature function = arranged == null ? null : candidate.instance().apply(types(arranged));
            if (arranged != null && function != null) {
                int fit = Overload.fit(function.parameters(), types(arranged));
                if (fit > bestFit) {
                    best = new Choice(candidate, function, arranged);
                    bestFit = fit;
                }
            }
        }
        return best == null ? null : converted(best);
    }

    private @Nullable List<Expr> arranged(Overload overload, List<Expr> arguments, List<String> names) {
        List<String> parameters = overload.names();
        int positional = arguments.size() - names.size();
        if (names.isEmpty() && positional >= parameters.size()) {
            return arguments;
        }
        if (positional > parameters.size()
                || !parameters.subList(positional, parameters.size()).containsAll(names)) {
            return null;
        }
        List<Expr> arranged = new ArrayList<>(arguments.subList(0, positional));
        int required = parameters.size() - overload.defaults().size();
        for (int i = positional; i < parameters.size(); i++) {
            int named = names.indexOf(parameters.get(i));
            if (named < 0 && i < required) {
                return null;
            }
            arranged.add(
                    named >= 0
                            ? arguments.get(positional + named)
                            : new Binder(planning, Scope.of())
                                    .in("DEFAULT expressions")
                                    .bind(overload.defaults().get(i - required)));
        }
        return arranged;
    }

    private Choice converted(Choice choice) {
        Signature function = choice.function;
        if (function instanceof Signature.LeftOut) {
            String kind = Character.isLetter(function.name().charAt(0)) ? "function" : "operator";
            throw Errors.error(
                    SqlState.FEATURE_NOT_SUPPORTED,
                    "%s %s is not supported",
                    kind,
                    describe(function.name(), function.parameters()));
        }
        return new Choice(choice.overload, function, converted(choice.arguments, function.parameters()));
    }

    List<Expr> converted(List<Expr> arguments, List<SqlType> parameters) {
        return IntStream.range(0, arguments.size())
                .mapToObj(i -> planning.coercions.to(arguments.get(i), parameters.get(i), Casts.Context.IMPLICIT))
                .toList();
    }

    Expr call(SqlFunction function, List<Expr> arguments) {
        Object[] values = new Object[arguments.size()];
        CallContext session = planning.session;
        Runnable checkInterrupts = planning.planner.checkInterrupts;
        boolean isVolatile = function.volatility() == SqlFunction.Volatility.VOLATILE;
        boolean interpreted = function.body() instanceof SqlFunction.Interpreted;
        planning.callsRoutine |= interpreted;
        if (isVolatile) {
            planning.optimizer.noteVolatileCall();
        }
        Expr call = new Expr(function.result(), function.cost(), isVolatile, arguments) {
            @Override
            public boolean runsQuery() {
                return interpreted || super.runsQuery();
            }

            @Override
            public @Nullable Object value() {
                Expr.evaluate(arguments, values);
                if (function.strict() && Values.hasNull(values)) {
                    return null;
                }
                checkInterrupts.run();
                return function.body() instanceof SqlFunction.Computation computation
                        ? computation.compute(values, checkInterrupts)
                        : function.body().call(session, values);
            }
        };
        if (function.volatility() == SqlFunction.Volatility.IMMUTABLE) {
            return interpreted ? call : planning.coercions.fold(call, arguments.toArray(new Expr[0]));
        }
        planning.mutable = true;
        return call;
    }

    static List<SqlType> types(List<Expr> expressions) {
        return expressions.stream().map(Expr::type).toList();
    }

    static String describe(String name, List<SqlType> types) {
        return types.stream().map(SqlType::displayName).collect(Collectors.joining(", ", name + "(", ")"));
    }
}
