package io.tuplock.internal.options;

import io.tuplock.internal.io.BadInputException;
import io.tuplock.internal.io.Durations;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads and checks options' values, with messages that name the option and what it takes. */
public final class OptionValues {
    private static final Pattern SIZE = Pattern.compile("(\\d{1,7}(?:\\.\\d{1,6})?)\\s*([kmgt]?)(?:i?b)?");

    private OptionValues() {}

    public static int inRange(String option, int value, int least, int most) {
        return (int) inRange(option, (long) value, least, most);
    }

    public static long inRange(String option, long value, long least, long most) {
        if (value < least || value > most) {
            throw new BadInputException(
                    String.format(Locale.ROOT, "%s must be from %,d to %,d, not %d", option, least, most, value));
        }
        return value;
    }

    /** Reads a value, and puts the option's name before any complaint. */
    public static <T> T parse(String option, String text, Function<String, T> parser) {
        try {
            return parser.apply(text);
        } catch (BadInputException e) {
            throw new BadInputException(option + ": " + e.getMessage(), e);
        }
    }

    /** A bare number is in seconds, as in pgbench's {@code -T}. */
    public static Duration seconds(String option, String text) {
        return parse(option, text, value -> Durations.parse(value, TimeUnit.SECONDS));
    }

    /** A duration for which no unit goes without saying. */
    public static Duration withUnit(String option, String text) {
        Duration duration = seconds(option, text);
        if (!duration.isZero() && text.strip().matches("[\\d.]+")) {
            throw new BadInputException(option + " needs a unit, such as " + text + "us or " + text + "ms");
        }
        return duration;
    }

    public static Duration positive(String option, Duration duration) {
        if (duration.isZero()) {
            throw new BadInputException(option + " must be more than 0");
        }
        return duration;
    }

    /** From 0 to 100, with or without the sign. */
    public static double percent(String option, String text) {
        String number = text.strip().replaceFirst("\\s*%$", "");
        if (!number.matches("\\d{1,3}(\\.\\d{1,9})?|\\.\\d{1,9}") || Double.parseDouble(number) > 100) {
            throw new BadInputException(option + ": '" + text + "' is not a percentage from 0 to 100, such as 0.5%");
        }
        return Double.parseDouble(number);
    }

    /** Bytes, from the likes of {@code 512MB} or {@code 4g}. A bare number is in megabytes. */
    public static long size(String option, String text) {
        Matcher matcher = SIZE.matcher(text.strip().toLowerCase(Locale.ROOT));
        if (!matcher.matches()) {
            throw new BadInputException(option + ": '" + text + "' is not a size, such as 512MB or 4GB");
        }
        int power = matcher.group(2).isEmpty() ? 2 : 1 + "kmgt".indexOf(matcher.group(2));
        return (long) (Double.parseDouble(matcher.group(1)) * (1L << (10 * power)));
    }

    /** The choice with this label, whatever its case, and with a space or an underscore for a dash. */
    public static <T> T oneOf(String kind, String text, List<T> choices, Function<T, String> label) {
        String wanted = text.strip().toLowerCase(Locale.ROOT).replaceAll("[ _]", "-");
        return choices.stream()
                .filter(choice -> label.apply(choice).equals(wanted))
                .findFirst()
                .orElseThrow(() -> new BadInputException("unknown " + kind + " '" + text + "': choose from "
                        + String.join(", ", choices.stream().map(label).toList())));
    }
}
