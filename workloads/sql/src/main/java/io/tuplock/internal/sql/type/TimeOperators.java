package io.tuplock.internal.sql.type;

import io.tuplock.model.TuplockException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/** Arithmetic on dates, times, timestamps and intervals. */
final class TimeOperators {
    private record Entry(char symbol, Operator operator) {}

    private static final List<Entry> ALL = new ArrayList<>();

    // Among equal matches the first wins, so the order decides what a literal is taken for.
    static {
        SqlType interval = SqlType.INTERVAL;
        SqlType date = SqlType.DATE;
        add('+', interval, interval, interval, (a, b) -> ((Interval) a).plus((Interval) b));
        add('-', interval, interval, interval, (a, b) -> ((Interval) a).plus(((Interval) b).negated()));
        addBothWays('*', interval, SqlType.FLOAT8, interval, (a, b) -> ((Interval) a).times((Double) b));
        add('/', interval, SqlType.FLOAT8, interval, (a, b) -> ((Interval) a).dividedBy((Double) b));
        add('-', date, date, SqlType.INT4, (a, b) -> Timestamps.daysBetween((Integer) a, (Integer) b));
        addBothWays('+', date, SqlType.INT4, date, (a, b) -> Timestamps.plusDays((Integer) a, (Integer) b));
        add('-', date, SqlType.INT4, date, (a, b) -> Timestamps.plusDays((Integer) a, -(long) (Integer) b));
        for (SqlType moment : List.of(SqlType.TIMESTAMP, SqlType.TIMESTAMPTZ)) {
            add('-', moment, moment, interval, (a, b) -> Interval.between((Long) a, (Long) b));
            addBothWays('+', moment, interval, moment, (a, b) -> ((Interval) b).after((Long) a));
            add(
                    '-',
                    moment,
                    interval,
                    moment,
                    (a, b) -> ((Interval) b).negated().after((Long) a));
        }
        SqlType time = SqlType.TIME;
        add('-', time, time, interval, (a, b) -> new Interval(0, 0, (Long) a - (Long) b));
        addBothWays('+', time, interval, time, (a, b) -> clock((Long) a, (Interval) b));
        add('-', time, interval, time, (a, b) -> clock((Long) a, ((Interval) b).negated()));
        addBothWays(
                '+',
                date,
                time,
                SqlType.TIMESTAMP,
                (a, b) -> new Interval(0, 0, (Long) b).after(Timestamps.fromDate((Integer) a)));
    }

    private TimeOperators() {}

    /** The operator that takes the most operands as they are, or null. */
    static @Nullable Operator find(char symbol, SqlType left, SqlType right) {
        if (!isTemporal(left) && !isTemporal(right)) {
            return null;
        }
        if (symbol == '+' && (isDateAndLiteral(left, right) || isDateAndLiteral(right, left))) {
            throw new TuplockException(
                    "42725", "operator is not unique: " + left.displayName() + " + " + right.displayName());
        }
        Operator best = null;
        int bestScore = -1;
        for (Entry entry : ALL) {
            int score = score(left, entry.operator.left()) + score(right, entry.operator.right());
            if (entry.symbol == symbol && score > bestScore) {
                best = entry.operator;
                bestScore = score;
            }
        }
        return best;
    }

    private static boolean isTemporal(SqlType type) {
        return type.id().isTimestamp() || type.is(SqlType.DATE) || type.is(SqlType.TIME) || type.is(SqlType.INTERVAL);
    }

    private static boolean isDateAndLiteral(SqlType one, SqlType other) {
        return one.is(SqlType.DATE) && other.is(SqlType.UNKNOWN);
    }

    private static int score(SqlType given, SqlType wanted) {
        return given.is(wanted) ? 1 : Casts.find(given, wanted, Casts.Context.IMPLICIT) == null ? -2 : 0;
    }

    private static long clock(long time, Interval shift) {
        return Math.floorMod(time + shift.micros() % Timestamps.MICROS_PER_DAY, Timestamps.MICROS_PER_DAY);
    }

    private static void add(char symbol, SqlType left, SqlType right, SqlType result, BinaryOperator<Object> function) {
        ALL.add(new Entry(symbol, new Operator(left, right, result, function)));
    }

    private static void addBothWays(
            char symbol, SqlType left, SqlType right, SqlType result, BinaryOperator<Object> function) {
        add(symbol, left, right, result, function);
        add(symbol, right, left, result, (a, b) -> function.apply(b, a));
    }
}
