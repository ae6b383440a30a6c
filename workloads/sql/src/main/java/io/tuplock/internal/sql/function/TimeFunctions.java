package io.tuplock.internal.sql.function;

import static io.tuplock.internal.sql.function.SqlFunction.immutable;
import static io.tuplock.internal.sql.type.SqlType.FLOAT8;
import static io.tuplock.internal.sql.type.SqlType.INT4;
import static io.tuplock.internal.sql.type.SqlType.INTERVAL;
import static io.tuplock.internal.sql.type.SqlType.NUMERIC;
import static io.tuplock.internal.sql.type.SqlType.TEXT;
import static io.tuplock.internal.sql.type.SqlType.TIMESTAMP;
import static io.tuplock.internal.sql.type.SqlType.TIMESTAMPTZ;
import static io.tuplock.internal.sql.type.Timestamps.MICROS_PER_DAY;
import static io.tuplock.internal.sql.type.Timestamps.MICROS_PER_SECOND;

import io.tuplock.internal.sql.ast.Expression;
import io.tuplock.internal.sql.client.Errors;
import io.tuplock.internal.sql.client.ResultColumn;
import io.tuplock.internal.sql.type.Interval;
import io.tuplock.internal.sql.type.SqlType;
import io.tuplock.internal.sql.type.Timestamps;
import io.tuplock.model.SqlState;
import io.tuplock.model.TuplockException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.time.temporal.IsoFields;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Functions of timestamps and intervals. The zone is always UTC. */
final class TimeFunctions {
    private static final long MINUTE = 60 * MICROS_PER_SECOND;
    private static final long HOUR = 60 * MINUTE;
    private static final long UNIX_EPOCH = -Timestamps.EPOCH_DAY * MICROS_PER_DAY;
    private static final int MICRO_DIGITS = 6;

    private TimeFunctions() {}

    static void addTo(Functions functions) {
        for (SqlType type : List.of(TIMESTAMPTZ, TIMESTAMP)) {
            SqlFunction truncate =
                    immutable("date_trunc", List.of(TEXT, type), type, a -> truncate(unit(a), (Long) a[1]));
            functions.add(type.is(TIMESTAMP) ? truncate : truncate.onlyStable());
            addExtract(functions, type, a -> extract(unit(a), (Long) a[1]));
            functions.add(immutable(
                    "timezone", List.of(TEXT, type), type.is(TIMESTAMP) ? TIMESTAMPTZ : TIMESTAMP, a -> {
                        if (!((String) a[0]).matches("(?i)utc|gmt")) {
                            throw Errors.error(
                                    SqlState.FEATURE_NOT_SUPPORTED, "time zone \"%s\" is not supported", a[0]);
                        }
                        return a[1];
                    }));
            functions.add(new TableFunction(
                    "generate_series",
                    List.of(type, type, INTERVAL),
                    List.of(new ResultColumn("generate_series", type)),
                    (context, a, rows) -> series((Long) a[0], (Long) a[1], (Interval) a[2], rows)));
        }
        addExtract(functions, INTERVAL, a -> extract(unit(a), (Interval) a[1]));
        addExtract(
                functions,
                SqlType.DATE,
                a -> extract(unit(a), Timestamps.fromDate((Integer) a[1])).setScale(0, RoundingMode.DOWN));
        functions.leaveOut("extract", TEXT, SqlType.TIME);
        functions.leaveOut("date_trunc", TEXT, INTERVAL);
        functions.leaveOut("date_trunc", TEXT, TIMESTAMPTZ, TEXT);
        functions.leaveOut("to_timestamp", TEXT, TEXT);
        functions.add(immutable(
                "to_timestamp",
                List.of(FLOAT8),
                TIMESTAMPTZ,
                a -> Interval.of(0, 0, (Double) a[0] * MICROS_PER_SECOND).after(UNIX_EPOCH)));
        SqlFunction make = immutable(
                "make_interval", List.of(INT4, INT4, INT4, INT4, INT4, INT4, FLOAT8), INTERVAL, TimeFunctions::make);
        List<String> names = List.of("years", "months", "weeks", "days", "hours", "mins", "secs");
        Expression zero = new Expression.Literal(Expression.LiteralKind.NUMBER, "0", 0);
        functions.add(make.name(), new Overload(names, Collections.nCopies(names.size(), zero), false, types -> make));
    }

    private static void addExtract(Functions functions, SqlType type, Function<Object[], BigDecimal> field) {
        functions.add(immutable("extract", List.of(TEXT, type), NUMERIC, field::apply));
        functions.add(immutable(
                "date_part", List.of(TEXT, type), FLOAT8, a -> field.apply(a).doubleValue()));
    }

    private static String unit(Object[] arguments) {
        return TextFunctions.lower(arguments[0]).replaceFirst("s$", "");
    }

    private static Interval make(Object[] parts) {
        double[] n = Arrays.stream(parts)
                .mapToDouble(part -> ((Number) part).doubleValue())
                .toArray();
        return Interval.of(12 * n[0] + n[1], 7 * n[2] + n[3], n[4] * HOUR + n[5] * MINUTE + n[6] * MICROS_PER_SECOND);
    }

    private static long truncate(String unit, long timestamp) {
        if (Timestamps.isInfinite(timestamp)) {
            return timestamp;
        }
        LocalDate date = Timestamps.dateOf(timestamp);
        return switch (unit) {
            case "millisecond" -> timestamp - Math.floorMod(timestamp, 1000L);
            case "second" -> timestamp - Math.floorMod(timestamp, MICROS_PER_SECOND);
            case "minute" -> timestamp - Math.floorMod(timestamp, MINUTE);
            case "hour" -> timestamp - Math.floorMod(timestamp, HOUR);
            case "day" -> midnight(date);
            case "week" -> midnight(date.minusDays(date.getDayOfWeek().ordinal()));
            case "month" -> midnight(date.withDayOfMonth(1));
            case "quarter" -> midnight(date.with(IsoFields.DAY_OF_QUARTER, 1));
            case "year" -> midnight(date.withDayOfYear(1));
            default -> throw unsupported(unit);
        };
    }

    private static long midnight(LocalDate date) {
        return Timestamps.dayOf(date) * MICROS_PER_DAY;
    }

    private static BigDecimal extract(String unit, long timestamp) {
        if (Timestamps.isInfinite(timestamp)) {
            throw Errors.error(SqlState.FEATURE_NOT_SUPPORTED, "a field of an infinite timestamp is not supported");
        }
        LocalDate date = Timestamps.dateOf(timestamp);
        return switch (unit) {
            case "epoch" -> seconds(timestamp).subtract(seconds(UNIX_EPOCH));
            case "year" -> BigDecimal.valueOf(date.getYear() > 0 ? date.getYear() : date.getYear() - 1L);
            case "quarter" -> BigDecimal.valueOf(date.get(IsoFields.QUARTER_OF_YEAR));
            case "month" -> BigDecimal.valueOf(date.getMonthValue());
            case "week" -> BigDecimal.valueOf(date.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR));
            case "day" -> BigDecimal.valueOf(date.getDayOfMonth());
            case "dow" -> BigDecimal.valueOf(date.getDayOfWeek().getValue() % 7);
            case "isodow" -> BigDecimal.valueOf(date.getDayOfWeek().getValue());
            case "doy" -> BigDecimal.valueOf(date.getDayOfYear());
            default -> ofTime(unit, Math.floorMod(timestamp, MICROS_PER_DAY));
        };
    }

    private static BigDecimal extract(String unit, Interval interval) {
        int years = interval.months() / 12;
        return switch (unit) {
            // Here a year has 365.25 days, where a comparison gives it 360.
            case "epoch" -> interval.span().movePointLeft(MICRO_DIGITS).add(BigDecimal.valueOf(years * 126L * 3600));
            case "year" -> BigDecimal.valueOf(years);
            case "month" -> BigDecimal.valueOf(interval.months() % 12);
            case "day" -> BigDecimal.valueOf(interval.days());
            default -> ofTime(unit, interval.micros());
        };
    }

    private static BigDecimal ofTime(String unit, long micros) {
        return switch (unit) {
            case "hour" -> BigDecimal.valueOf(micros / HOUR);
            case "minute" -> BigDecimal.valueOf(micros % HOUR / MINUTE);
            case "second" -> seconds(micros % MINUTE);
            case "millisecond" -> BigDecimal.valueOf(micros % MINUTE, 3);
            case "microsecond" -> BigDecimal.valueOf(micros % MINUTE);
            default -> throw unsupported(unit);
        };
    }

    private static BigDecimal seconds(long micros) {
        return BigDecimal.valueOf(micros, MICRO_DIGITS);
    }

    private static void series(long first, long last, Interval step, Predicate<@Nullable Object[]> rows) {
        int direction = step.span().signum();
        NumberFunctions.checkStep(direction);
        long at = first;
        while (Long.compare(at, last) != direction && rows.test(new Object[] {at})) {
            at = step.after(at);
        }
    }

    private static TuplockException unsupported(String unit) {
        return Errors.error(SqlState.FEATURE_NOT_SUPPORTED, "unit \"%s\" is not supported here", unit);
    }
}
