package io.tuplock.internal.io;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Durations as PostgreSQL's users write them: {@code 50us}, {@code 1.5 s}, {@code 2min}. */
public final class Durations {
    private record Unit(String suffix, TimeUnit unit) {}

    private static final List<Unit> UNITS = List.of(
            new Unit("d", TimeUnit.DAYS),
            new Unit("h", TimeUnit.HOURS),
            new Unit("min", TimeUnit.MINUTES),
            new Unit("s", TimeUnit.SECONDS),
            new Unit("ms", TimeUnit.MILLISECONDS),
            new Unit("us", TimeUnit.MICROSECONDS),
            new Unit("ns", TimeUnit.NANOSECONDS));
    private static final Pattern SYNTAX = Pattern.compile("(\\d{1,18}(?:\\.\\d{0,18})?|\\.\\d{1,18})\\s*([a-z]*)");
    private static final int MAX_DAYS = 365;

    private Durations() {}

    /** Reads a duration that is not negative. A bare number is in {@code defaultUnit}. */
    public static Duration parse(String text, TimeUnit defaultUnit) {
        Matcher matcher = SYNTAX.matcher(text.strip().toLowerCase(Locale.ROOT).replaceAll("[µμ]", "u"));
        if (!matcher.matches()) {
            throw notADuration(text);
        }
        String suffix = matcher.group(2);
        TimeUnit unit = suffix.isEmpty()
                ? defaultUnit
                : UNITS.stream()
                        .filter(candidate -> candidate.suffix.equals(suffix))
                        .findFirst()
                        .orElseThrow(() -> notADuration(text))
                        .unit;
        BigDecimal nanos = new BigDecimal(matcher.group(1)).multiply(BigDecimal.valueOf(unit.toNanos(1)));
        if (nanos.compareTo(BigDecimal.valueOf(TimeUnit.DAYS.toNanos(MAX_DAYS))) > 0) {
            throw new BadInputException("'" + text + "' is longer than the limit of " + MAX_DAYS + " days");
        }
        return Duration.ofNanos(nanos.setScale(0, RoundingMode.HALF_EVEN).longValueExact());
    }

    /** Writes a duration in the largest unit that loses nothing, so that {@link #parse} gives it back. */
    public static String format(Duration duration) {
        long nanos = duration.toNanos();
        for (Unit candidate : UNITS) {
            long size = candidate.unit.toNanos(1);
            if (nanos != 0 && nanos % size == 0) {
                return nanos / size + candidate.suffix;
            }
        }
        return "0";
    }

    private static BadInputException notADuration(String text) {
        return new BadInputException("'" + text
                + "' is not a duration: give a number that is not negative, with ns, us, ms, s, min, h or d");
    }
}
