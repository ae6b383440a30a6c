package io.tuplock.internal.sql.type;

import java.time.Instant;
import java.time.LocalDate;

/** The ranges of dates and timestamps, and conversions between them. Both count from 2000-01-01. */
public final class Timestamps {
    public static final long MICROS_PER_SECOND = 1_000_000;
    public static final long MICROS_PER_DAY = 86_400 * MICROS_PER_SECOND;
    public static final long EPOCH_DAY = LocalDate.of(2000, 1, 1).toEpochDay();

    private static final long FIRST_DAY = dayOf(LocalDate.of(-4713, 11, 24));
    private static final long LAST_DATE = dayOf(LocalDate.of(5_874_897, 12, 31));
    private static final long LAST_TIMESTAMP_DAY = dayOf(LocalDate.of(294_276, 12, 31));

    private Timestamps() {}

    /** The timestamptz of an instant. */
    public static long of(Instant instant) {
        return (instant.getEpochSecond() - EPOCH_DAY * 86_400) * MICROS_PER_SECOND + instant.getNano() / 1000;
    }

    /** The day of a finite timestamp. */
    public static LocalDate dateOf(long timestamp) {
        return LocalDate.ofEpochDay(toDate(timestamp) + EPOCH_DAY);
    }

    public static long dayOf(LocalDate date) {
        return date.toEpochDay() - EPOCH_DAY;
    }

    public static boolean isInfinite(long timestamp) {
        return timestamp == Long.MAX_VALUE || timestamp == Long.MIN_VALUE;
    }

    static boolean isInfiniteDate(int date) {
        return date == Integer.MAX_VALUE || date == Integer.MIN_VALUE;
    }

    static boolean isDate(long day) {
        return day >= FIRST_DAY && day <= LAST_DATE;
    }

    static boolean isTimestampDay(long day) {
        return day >= FIRST_DAY && day <= LAST_TIMESTAMP_DAY;
    }

    public static long fromDate(int date) {
        if (isInfiniteDate(date)) {
            return date > 0 ? Long.MAX_VALUE : Long.MIN_VALUE;
        }
        if (!isTimestampDay(date)) {
            throw TypeErrors.datetimeOverflow("date out of range for timestamp");
        }
        return date * MICROS_PER_DAY;
    }

    static int toDate(long timestamp) {
        if (isInfinite(timestamp)) {
            return timestamp > 0 ? Integer.MAX_VALUE : Integer.MIN_VALUE;
        }
        return (int) Math.floorDiv(timestamp, MICROS_PER_DAY);
    }

    static long toTime(long timestamp) {
        if (isInfinite(timestamp)) {
            throw TypeErrors.datetimeOverflow("an infinite timestamp has no time of day");
        }
        return Math.floorMod(timestamp, MICROS_PER_DAY);
    }

    static int plusDays(int date, long days) {
        if (isInfiniteDate(date)) {
            return date;
        }
        if (!isDate(date + days)) {
            throw TypeErrors.datetimeOverflow("date out of range");
        }
        return (int) (date + days);
    }

    static int daysBetween(int later, int earlier) {
        if (isInfiniteDate(later) || isInfiniteDate(earlier)) {
            throw TypeErrors.datetimeOverflow("cannot subtract infinite dates");
        }
        return later - earlier;
    }
}
