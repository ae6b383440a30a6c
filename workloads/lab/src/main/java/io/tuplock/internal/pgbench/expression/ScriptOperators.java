package io.tuplock.internal.pgbench.expression;

import java.util.function.BinaryOperator;
import java.util.function.DoubleBinaryOperator;
import java.util.function.LongBinaryOperator;

/** The operators that take two values, neither of them NULL. If either is a double, the other becomes one. */
final class ScriptOperators {
    private interface DoubleRelation {
        boolean holds(double left, double right);
    }

    private ScriptOperators() {}

    static BinaryOperator<Value> named(String symbol) {
        return switch (symbol) {
            case "+" -> arithmetic("add", Math::addExact, Double::sum);
            case "-" -> arithmetic("sub", Math::subtractExact, (a, b) -> a - b);
            case "*" -> arithmetic("mul", Math::multiplyExact, (a, b) -> a * b);
            case "/" -> arithmetic("div", (a, b) -> b == -1 ? Math.negateExact(a) : a / divisor(b), (a, b) -> a / b);
            case "%" -> integral((a, b) -> a % divisor(b));
            case "|" -> integral((a, b) -> a | b);
            case "#" -> integral((a, b) -> a ^ b);
            case "&" -> integral((a, b) -> a & b);
            case "<<" -> integral((a, b) -> a << b);
            case ">>" -> integral((a, b) -> a >> b);
            case "=" -> comparison((a, b) -> a == b);
            case "<>", "!=" -> comparison((a, b) -> a != b);
            case "<" -> comparison((a, b) -> a < b);
            case "<=" -> comparison((a, b) -> a <= b);
            case ">" -> comparison((a, b) -> a > b);
            case ">=" -> comparison((a, b) -> a >= b);
            default -> throw new IllegalArgumentException(symbol);
        };
    }

    private static BinaryOperator<Value> arithmetic(String name, LongBinaryOperator exact, DoubleBinaryOperator real) {
        return (left, right) -> {
            if (eitherIsDouble(left, right)) {
                return Value.of(real.applyAsDouble(left.asDouble(), right.asDouble()));
            }
            try {
                return Value.of(exact.applyAsLong(left.asInt(), right.asInt()));
            } catch (ArithmeticException e) {
                throw new EvaluationException("bigint " + name + " out of range");
            }
        };
    }

    private static BinaryOperator<Value> integral(LongBinaryOperator operator) {
        return (left, right) -> Value.of(operator.applyAsLong(left.asInt(), right.asInt()));
    }

    /** Integers are compared through their order, since a double cannot hold them all. */
    private static BinaryOperator<Value> comparison(DoubleRelation relation) {
        return (left, right) -> Value.of(
                eitherIsDouble(left, right)
                        ? relation.holds(left.asDouble(), right.asDouble())
                        : relation.holds(Long.compare(left.asInt(), right.asInt()), 0));
    }

    private static boolean eitherIsDouble(Value left, Value right) {
        return left instanceof Value.Real || right instanceof Value.Real;
    }

    private static long divisor(long value) {
        if (value == 0) {
            throw new EvaluationException("division by zero");
        }
        return value;
    }
}
