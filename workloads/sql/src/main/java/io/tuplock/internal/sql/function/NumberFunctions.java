package io.tuplock.internal.sql.function;

import static io.tuplock.internal.sql.function.SqlFunction.immutable;
import static io.tuplock.internal.sql.type.SqlType.FLOAT4;
import static io.tuplock.internal.sql.type.SqlType.FLOAT8;
import static io.tuplock.internal.sql.type.SqlType.INT2;
import static io.tuplock.internal.sql.type.SqlType.INT4;
import static io.tuplock.internal.sql.type.SqlType.INT8;
import static io.tuplock.internal.sql.type.SqlType.NUMERIC;

import io.tuplock.internal.sql.client.Errors;
import io.tuplock.internal.sql.client.ResultColumn;
import io.tuplock.internal.sql.expr.Values;
import io.tuplock.internal.sql.type.Operators;
import io.tuplock.internal.sql.type.SqlType;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Functions of numbers. The float8 overloads come first, because an integer argument prefers them. */
final class NumberFunctions {
    /** No numeric has more digits than this on either side of the point. */
    private static final int MAX_DIGITS = 16_383;

    private NumberFunctions() {}

    static void addTo(Functions functions) {
        for (SqlType type : List.of(FLOAT8, INT2, INT4, INT8, NUMERIC, FLOAT4)) {
            UnaryOperator<Object> abs = Operators.abs(type);
            functions.add(immutable("abs", List.of(type), type, a -> abs.apply(a[0])));
        }
        for (SqlType type : List.of(INT4, INT2, INT8, NUMERIC)) {
            BinaryOperator<Object> remainder =
                    Operators.arithmetic("%", type, type).function();
            functions.add(immutable("mod", List.of(type, type), type, a -> remainder.apply(a[0], a[1])));
        }
        rounding(functions, "floor", Math::floor, RoundingMode.FLOOR);
        rounding(functions, "ceil", Math::ceil, RoundingMode.CEILING);
        rounding(functions, "ceiling", Math::ceil, RoundingMode.CEILING);
        rounding(functions, "round", Math::rint, RoundingMode.HALF_UP);
        rounding(functions, "trunc", x -> x < 0 ? Math.ceil(x) : Math.floor(x), RoundingMode.DOWN);
        List<SqlType> withScale = List.of(NUMERIC, INT4);
        functions.add(immutable("round", withScale, NUMERIC, a -> round(a[0], (Integer) a[1], RoundingMode.HALF_UP)));
        functions.add(immutable("trunc", withScale, NUMERIC, a -> round(a[0], (Integer) a[1], RoundingMode.DOWN)));
        functions.add(SqlFunction.of(
                "random",
                List.of(),
                FLOAT8,
                (context, a) -> context.backend().proc().random().nextDouble()));
        for (SqlType type : List.of(INT4, INT8)) {
            functions.add(
                    SqlFunction.of("random", List.of(type, type), type, (context, a) -> random(context, type, a)));
        }
        functions.leaveOut("random", NUMERIC, NUMERIC);
        addPowers(functions);
        addSeries(functions);
    }

    /** What the delay before a retry is computed with. Those of numeric choose a scale by rules of their own. */
    private static void addPowers(Functions functions) {
        for (String name : List.of("^", "power", "pow")) {
            functions.add(immutable(name, List.of(FLOAT8, FLOAT8), FLOAT8, a -> power((Double) a[0], (Double) a[1])));
            functions.leaveOut(name, NUMERIC, NUMERIC);
        }
        functions.add(immutable("exp", List.of(FLOAT8), FLOAT8, a -> {
            double result = Math.exp((Double) a[0]);
            Operators.checkFloat(result, Double.isInfinite((Double) a[0]), Double.isInfinite((Double) a[0]));
            return result;
        }));
        functions.leaveOut("exp", NUMERIC);
        functions.add(immutable(
                "sign", List.of(FLOAT8), FLOAT8, a -> (Double) a[0] > 0 ? 1.0 : (Double) a[0] < 0 ? -1.0 : 0.0));
        functions.add(immutable(
                "sign",
                List.of(NUMERIC),
                NUMERIC,
                a -> a[0].equals(Double.NaN)
                        ? a[0]
                        : BigDecimal.valueOf(Integer.signum(NUMERIC.compare(a[0], BigDecimal.ZERO)))));
    }

    private static double power(double base, double exponent) {
        if (base == 0 && exponent < 0) {
            throw Errors.error("2201F", "zero raised to a negative power is undefined");
        }
        if (base < 0 && Math.floor(exponent) < exponent) {
            throw Errors.error("2201F", "a negative number raised to a non-integer power yields a complex result");
        }
        boolean infinite = Double.isInfinite(base) || Double.isInfinite(exponent);
        double result = base == 1 || (base == -1 && infinite) ? 1 : Math.pow(base, exponent);
        Operators.checkFloat(result, infinite, infinite || base == 0);
        return result;
    }

    private static void addSeries(Functions functions) {
        for (SqlType type : List.of(INT4, INT8, NUMERIC)) {
            List<ResultColumn> column = List.of(new ResultColumn("generate_series", type));
            for (int arity = 2; arity <= 3; arity++) {
                functions.add(new TableFunction(
                        "generate_series",
                        Collections.nCopies(arity, type),
                        column,
                        type.is(NUMERIC) ? (context, a, rows) -> numericSeries(a, rows) : integerSeries(type)));
            }
        }
    }

    private static void numericSeries(Object[] arguments, Predicate<@Nullable Object[]> rows) {
        Object given = arguments.length > 2 ? arguments[2] : BigDecimal.ONE;
        if (!(arguments[0] instanceof BigDecimal first
                && arguments[1] instanceof BigDecimal last
                && given instanceof BigDecimal step)) {
            throw Errors.error(Errors.INVALID_PARAMETER_VALUE, "a series cannot involve NaN or infinity");
        }
        checkStep(step.signum());
        BigDecimal value = first;
        while (value.compareTo(last) != step.signum() && rows.test(new Object[] {value})) {
            value = value.add(step);
        }
    }

    static void checkStep(long step) {
        if (step == 0) {
            throw Errors.error(Errors.INVALID_PARAMETER_VALUE, "step size cannot equal zero");
        }
    }

    private static void rounding(Functions functions, String name, DoubleUnaryOperator ofFloat, RoundingMode mode) {
        functions.add(immutable(name, List.of(FLOAT8), FLOAT8, a -> ofFloat.applyAsDouble((Double) a[0])));
        functions.add(immutable(name, List.of(NUMERIC), NUMERIC, a -> round(a[0], 0, mode)));
    }

    private static Object round(Object value, int digits, RoundingMode mode) {
        int scale = Math.max(-MAX_DIGITS, Math.min(digits, MAX_DIGITS));
        return value instanceof BigDecimal number
                ? number.setScale(scale, mode).setScale(Math.max(scale, 0), mode)
                : value;
    }

    private static @Nullable Object random(CallContext context, SqlType type, Object[] bounds) {
        long low = ((Number) bounds[0]).longValue();
        long high = ((Number) bounds[1]).longValue();
        if (low > high) {
            throw Errors.error(Errors.INVALID_PARAMETER_VALUE, "lower bound must be less than or equal to upper bound");
        }
        var random = context.backend().proc().random();
        if (high < Long.MAX_VALUE) {
            return Values.narrowed(type, random.nextLong(low, high + 1));
        }
        return low == Long.MIN_VALUE ? random.nextLong() : random.nextLong(low - 1, high) + 1;
    }

    private static TableFunction.Series integerSeries(SqlType type) {
        return arguments -> series(type, arguments);
    }

    private static Iterator<@Nullable Object[]> series(SqlType type, Object[] arguments) {
        long first = ((Number) arguments[0]).longValue();
        long last = ((Number) arguments[1]).longValue();
        long step = arguments.length > 2 ? ((Number) arguments[2]).longValue() : 1;
        checkStep(step);
        return new Iterator<>() {
            private final @Nullable Object[] row = new Object[1];
            private long value = first;
            private boolean wrapped;

            @Override
            public boolean hasNext() {
                return !wrapped && (step > 0 ? value <= last : value >= last);
            }

            @Override
            public @Nullable Object[] next() {
                row[0] = Values.narrowed(type, value);
                wrapped = (value + step < value) == (step > 0);
                value += step;
                return row;
            }
        };
    }
}
