package io.tuplock.internal.sql.type;

import io.tuplock.model.TuplockException;
import java.math.BigDecimal;
import java.time.LocalDate;

/** A value of type interval. Months and days are kept apart, because their lengths depend on where they are added. */
public record Interval(int months, int days, long micros) {
    public static final Interval ZERO = new Interval(0, 0, 0);

    static final int DAYS_PER_MONTH = 30;

    /** Makes one from parts that may have fractions, which pass down to the next smaller part. */
    public static Interval of(double months, double days, double micros) {
        double monthDays = wholeMicros((months - (long) months) * DAYS_PER_MONTH);
        double spareSeconds = wholeMicros((days - (long) days + monthDays - (long) monthDays) * 86_400);
        long carriedDays = (long) (spareSeconds / 86_400);
        double time = Math.rint(micros + (spareSeconds - carriedDays * 86_400.0) * Timestamps.MICROS_PER_SECOND);
        if (!(Math.abs(time) < 0x1p63 && Math.abs(months) < 0x1p31 && Math.abs(days) < 0x1p31)) {
            throw overflow();
        }
        return new Interval((int) months, (int) days, (long) time)
                .plus(new Interval(0, (int) ((long) monthDays + carriedDays), 0));
    }

    private static double wholeMicros(double value) {
        return Math.rint(value * 1e6) / 1e6;
    }

    static TuplockException overflow() {
        return TypeErrors.datetimeOverflow("interval out of range");
    }

    public Interval plus(Interval other) {
        try {
            return new Interval(
                    Math.addExact(months, other.months),
                    Math.addExact(days, other.days),
                    Math.addExact(micros, other.micros));
        } catch (ArithmeticException e) {
            throw overflow();
        }
    }

    public Interval negated() {
        if (months == Integer.MIN_VALUE || days == Integer.MIN_VALUE || micros == Long.MIN_VALUE) {
            throw overflow();
        }
        return new Interval(-months, -days, -micros);
    }

    Interval times(double factor) {
        return of(months * factor, days * factor, micros * factor);
    }

    public Interval dividedBy(double divisor) {
        if (divisor == 0) {
            throw TypeErrors.divisionByZero();
        }
        return of(months / divisor, days / divisor, micros / divisor);
    }

    /** Its length in microseconds, by which intervals compare: a month counts as 30 days. */
    public BigDecimal span() {
        return BigDecimal.valueOf((long) months * DAYS_PER_MONTH + days)
                .multiply(BigDecimal.valueOf(Timestamps.MICROS_PER_DAY))
                .add(BigDecimal.valueOf(micros));
    }

    /** Adds this to a timestamp: first the months, then the days, then the time. */
    public long after(long timestamp) {
        if (Timestamps.isInfinite(timestamp)) {
            return timestamp;
        }
        LocalDate date = Timestamps.dateOf(timestamp).plusMonths(months).plusDays(days);
        long time = Timestamps.toTime(timestamp) + micros % Timestamps.MICROS_PER_DAY;
        long day = Timestamps.dayOf(date)
                + micros / Timestamps.MICROS_PER_DAY
                + Math.floorDiv(time, Timestamps.MICROS_PER_DAY);
        if (!Timestamps.isTimestampDay(day)) {
            throw TypeErrors.datetimeOverflow("timestamp out of range");
        }
        return day * Timestamps.MICROS_PER_DAY + Math.floorMod(time, Timestamps.MICROS_PER_DAY);
    }

    static Interval between(long later, long earlier) {
        if (Timestamps.isInfinite(later) || Timestamps.isInfinite(earlier)) {
            throw IntervalCodec.unsupported("an infinite interval");
        }
        long span = new Interval(0, 0, later).plus(new Interval(0, 0, -earlier)).micros;
        return new Interval(0, (int) (span / Timestamps.MICROS_PER_DAY), span % Timestamps.MICROS_PER_DAY);
    }
}
