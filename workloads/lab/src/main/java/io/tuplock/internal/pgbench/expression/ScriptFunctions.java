package io.tuplock.internal.pgbench.expression;

import static java.util.Map.entry;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import java.util.function.LongBinaryOperator;
import java.util.function.UnaryOperator;
import java.util.random.RandomGenerator;

/** pgbench's built-in functions. All but {@code debug} give NULL if an argument is NULL. */
final class ScriptFunctions {
    private static final int MAX_ARGUMENTS = 16;

    private interface Body {
        Value apply(Variables scope, Value[] arguments);
    }

    private interface Distribution {
        long draw(RandomGenerator random, long size, double parameter);
    }

    private record Function(int fewest, int most, Body body) {}

    private static final Map<String, Function> BY_NAME = Map.ofEntries(
            entry("abs", unary(ScriptFunctions::abs)),
            entry("double", real(x -> x)),
            entry("exp", real(StrictMath::exp)),
            entry("greatest", extreme(Math::max, (a, b) -> a > b ? a : b)),
            entry("hash", hash(Hashes::murmur2)),
            entry("hash_fnv1a", hash(Hashes::fnv1a)),
            entry("hash_murmur2", hash(Hashes::murmur2)),
            entry("int", unary(value -> Value.of(value.asInt()))),
            entry("least", extreme(Math::min, (a, b) -> a < b ? a : b)),
            entry("ln", real(StrictMath::log)),
            entry("mod", binary(ScriptOperators.named("%"))),
            entry("permute", new Function(2, 3, ScriptFunctions::permute)),
            entry("pi", new Function(0, 0, (scope, arguments) -> Value.of(Math.PI))),
            entry("pow", binary(ScriptFunctions::power)),
            entry("power", binary(ScriptFunctions::power)),
            entry("random", random(2, (random, size, parameter) -> random.nextLong(size))),
            entry("random_exponential", random(3, Distributions::exponential)),
            entry("random_gaussian", random(3, Distributions::gaussian)),
            entry("random_zipfian", random(3, Distributions::zipfian)),
            entry("sqrt", real(StrictMath::sqrt)));

    private ScriptFunctions() {}

    static ScriptExpr call(Place place, String spelling, List<ScriptExpr> arguments) {
        String name = spelling.toLowerCase(Locale.ROOT);
        if (name.equals("debug")) {
            // Printing from a measured run would disturb it, so the value only passes through.
            checkCount(place, name, 1, 1, arguments.size());
            return arguments.get(0);
        }
        Function function = BY_NAME.get(name);
        if (function == null) {
            throw place.error("unknown function \"" + spelling + "\"");
        }
        checkCount(place, name, function.fewest, function.most, arguments.size());
        return scope -> {
            Value[] values = new Value[arguments.size()];
            boolean anyNull = false;
            for (int i = 0; i < values.length; i++) {
                values[i] = arguments.get(i).evaluate(scope);
                anyNull |= values[i] instanceof Value.Null;
            }
            return anyNull ? Value.Null.VALUE : function.body.apply(scope, values);
        };
    }

    private static void checkCount(Place place, String name, int fewest, int most, int count) {
        if (count < fewest || count > most) {
            String range = fewest == most ? Integer.toString(most) : fewest + " to " + most;
            throw place.error(name + "() takes " + range + (most == 1 ? " argument" : " arguments") + ", not " + count);
        }
    }

    private static Function unary(UnaryOperator<Value> operator) {
        return new Function(1, 1, (scope, arguments) -> operator.apply(arguments[0]));
    }

    private static Function binary(BinaryOperator<Value> operator) {
        return new Function(2, 2, (scope, arguments) -> operator.apply(arguments[0], arguments[1]));
    }

    private static Function real(DoubleUnaryOperator operator) {
        return unary(value -> Value.of(operator.applyAsDouble(value.asDouble())));
    }

    /** Doubles are compared in turn with a plain operator, so a NaN wins only as the last argument. */
    private static Function extreme(LongBinaryOperator ofInts, DoubleBinaryOperator ofDoubles) {
        return new Function(1, MAX_ARGUMENTS, (scope, arguments) -> {
            List<Value> values = List.of(arguments);
            return values.stream().anyMatch(Value.Real.class::isInstance)
                    ? Value.of(values.stream()
                            .mapToDouble(Value::asDouble)
                            .reduce(ofDoubles)
                            .orElseThrow())
                    : Value.of(values.stream()
                            .mapToLong(Value::asInt)
                            .reduce(ofInts)
                            .orElseThrow());
        });
    }

    private static Function hash(LongBinaryOperator hash) {
        return new Function(
                1,
                2,
                (scope, arguments) -> Value.of(hash.applyAsLong(arguments[0].asInt(), seed(scope, arguments, 1))));
    }

    private static Function random(int count, Distribution distribution) {
        return new Function(count, count, (scope, arguments) -> {
            long low = arguments[0].asInt();
            long size = Distributions.size(low, arguments[1].asInt());
            return Value.of(low
                    + scope.random()
                            .narrowed(
                                    distribution.draw(scope.random(), size, count > 2 ? arguments[2].asDouble() : 0),
                                    size));
        });
    }

    private static Value abs(Value value) {
        if (value instanceof Value.Int integer) {
            return Value.of(integer.value() < 0 ? -integer.value() : integer.value());
        }
        return Value.of(Math.abs(value.asDouble()));
    }

    /** Unlike Java's, C's pow gives 1 for every power of 1, and for the infinite powers of -1. */
    private static Value power(Value base, Value exponent) {
        double x = base.asDouble();
        double y = exponent.asDouble();
        return Value.of(x == 1 || (x == -1 && Double.isInfinite(y)) ? 1 : StrictMath.pow(x, y));
    }

    private static Value permute(Variables scope, Value[] arguments) {
        return Value.of(Hashes.permute(arguments[0].asInt(), arguments[1].asInt(), seed(scope, arguments, 2)));
    }

    private static long seed(Variables scope, Value[] arguments, int index) {
        return (index < arguments.length ? arguments[index] : scope.get("default_seed")).asInt();
    }
}
