package io.tuplock.internal.sql.type;

import io.tuplock.model.TuplockException;
import java.math.BigDecimal;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Chooses the arithmetic and comparison operators for their operands' types. */
public final class Operators {
    private Operators() {}

    /** One of {@code + - * / %}. */
    public static Operator arithmetic(String symbol, SqlType left, SqlType right) {
        if (left.is(SqlType.UNKNOWN) && right.is(SqlType.UNKNOWN)) {
            throw new TuplockException("42725", "operator is not unique: unknown " + symbol + " unknown");
        }
        char operator = symbol.length() == 1 ? symbol.charAt(0) : '?';
        SqlType common = operandType(left, right);
        if (common != null && common.id().isNumber() && "+-*/%".indexOf(operator) >= 0) {
            TypeId id = common.id();
            if (operator != '%' || id.compareTo(TypeId.NUMERIC) <= 0) {
                return new Operator(common, common, common, onNumbers(operator, id));
            }
        }
        Operator onTimes = TimeOperators.find(operator, left, right);
        if (onTimes == null) {
            throw undefined(left.displayName() + " " + symbol + " " + right.displayName());
        }
        return onTimes;
    }

    /** The type to which a comparison's operands are cast, for {@link SqlType#compare}. */
    public static SqlType comparisonType(String symbol, SqlType left, SqlType right) {
        SqlType common = operandType(left, right);
        if (left.id() == TypeId.RECORD && right.id() == TypeId.RECORD && common == null) {
            return SqlType.RECORD;
        }
        // Arrays compare only with arrays of the very same type.
        if (common == null || !common.isOrdered() || (left.isArray() && right.isArray() && !left.is(right))) {
            throw undefined(left.displayName() + " " + symbol + " " + right.displayName());
        }
        return common;
    }

    /** Unary minus. The result has the operand's type. */
    public static UnaryOperator<Object> negation(SqlType type) {
        TypeId id = type.id();
        return switch (id) {
            case INT2, INT4, INT8 -> value -> applyToIntegers('-', id, 0, ((Number) value).longValue());
            case FLOAT4 -> value -> -(Float) value;
            case FLOAT8 -> value -> -(Double) value;
            case NUMERIC -> Numerics::negate;
            case INTERVAL -> value -> ((Interval) value).negated();
            default -> throw undefined("- " + type.displayName());
        };
    }

    /** The absolute value. The result has the operand's type. */
    public static UnaryOperator<Object> abs(SqlType type) {
        if (!type.id().isNumber()) {
            throw new TuplockException("42883", "function abs(" + type.displayName() + ") does not exist");
        }
        UnaryOperator<Object> negate = negation(type);
        return value -> isNegative(value) ? negate.apply(value) : value;
    }

    private static boolean isNegative(Object value) {
        return value instanceof BigDecimal number
                ? number.signum() < 0
                : Double.compare(((Number) value).doubleValue(), 0) < 0;
    }

    private static @Nullable SqlType operandType(SqlType left, SqlType right) {
        TypeId low = left.id().compareTo(right.id()) < 0 ? left.id() : right.id();
        TypeId high = low == left.id() ? right.id() : left.id();
        if (high == TypeId.FLOAT4 && low != high && low.isNumber()) {
            return SqlType.FLOAT8;
        }
        if (low == TypeId.VARCHAR && high == TypeId.BPCHAR) {
            return SqlType.BPCHAR;
        }
        SqlType common = Casts.commonType(left, right);
        return common == null ? null : common.base();
    }

    private static BinaryOperator<Object> onNumbers(char operator, TypeId id) {
        return switch (id) {
            case NUMERIC -> (a, b) -> Numerics.apply(operator, a, b);
            case FLOAT4 -> (a, b) -> (float) applyToFloats(operator, (Float) a, (Float) b, true);
            case FLOAT8 -> (a, b) -> applyToFloats(operator, (Double) a, (Double) b, false);
            default -> (a, b) -> applyToIntegers(operator, id, ((Number) a).longValue(), ((Number) b).longValue());
        };
    }

    private static Object applyToIntegers(char operator, TypeId id, long a, long b) {
        if (b == 0 && (operator == '/' || operator == '%')) {
            throw TypeErrors.divisionByZero();
        }
        try {
            return IntegerCodec.narrow(
                    id,
                    switch (operator) {
                        case '+' -> Math.addExact(a, b);
                        case '-' -> Math.subtractExact(a, b);
                        case '*' -> Math.multiplyExact(a, b);
                        case '/' -> b == -1 ? Math.negateExact(a) : a / b;
                        default -> a % b;
                    });
        } catch (ArithmeticException e) {
            throw IntegerCodec.overflow(id);
        }
    }

    /** A double is wide enough that rounding its result to a float gives what float arithmetic would. */
    private static double applyToFloats(char operator, double a, double b, boolean single) {
        if (operator == '/' && b == 0 && !Double.isNaN(a)) {
            throw TypeErrors.divisionByZero();
        }
        double wide = applyToDoubles(operator, a, b);
        double result = single ? (float) wide : wide;
        boolean mayBeZero = operator == '+' || operator == '-' || a == 0 || b == 0 || Double.isInfinite(b);
        checkFloat(result, Double.isInfinite(a) || Double.isInfinite(b), mayBeZero);
        return result;
    }

    static double applyToDoubles(char operator, double a, double b) {
        return switch (operator) {
            case '+' -> a + b;
            case '-' -> a - b;
            case '*' -> a * b;
            case '/' -> a / b;
            default -> a % b;
        };
    }

    public static void checkFloat(double result, boolean mayBeInfinite, boolean mayBeZero) {
        if (Double.isInfinite(result) && !mayBeInfinite) {
            throw TypeErrors.outOfRange("value out of range: overflow");
        }
        if (result == 0 && !mayBeZero) {
            throw TypeErrors.outOfRange("value out of range: underflow");
        }
    }

    private static TuplockException undefined(String signature) {
        return new TuplockException("42883", "operator does not exist: " + signature);
    }
}
