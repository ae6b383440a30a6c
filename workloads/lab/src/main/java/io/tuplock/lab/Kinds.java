package io.tuplock.lab;

import io.tuplock.internal.io.BadInputException;
import io.tuplock.internal.io.Durations;
import io.tuplock.internal.options.OptionValues;
import io.tuplock.internal.options.Syntax;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Makes options of each kind of value. Every message names the option, and what it takes. */
final class Kinds {
    private Kinds() {}

    static Option<Integer> whole(Syntax syntax, int least, int most) {
        return new Option<>(syntax, text -> Math.toIntExact(wholeNumber(syntax, text, least, most)), String::valueOf);
    }

    static Option<Long> large(Syntax syntax, long least, long most) {
        return new Option<>(syntax, text -> wholeNumber(syntax, text, least, most), String::valueOf);
    }

    private static long wholeNumber(Syntax syntax, String text, long least, long most) {
        try {
            return OptionValues.inRange(syntax.shown(), Long.parseLong(text.strip()), least, most);
        } catch (NumberFormatException e) {
            throw new BadInputException(syntax.shown() + ": '" + text + "' is not a whole number, or is too large", e);
        }
    }

    /** As in pgbench: 64 bits with or without a sign, or a word for a number that differs each time. */
    static Option<Long> seed(Syntax syntax) {
        UnaryOperator<String> settler = text -> switch (text.strip().toLowerCase(Locale.ROOT)) {
            case "time" -> String.valueOf(ChronoUnit.MICROS.between(Instant.EPOCH, Instant.now()));
            case "rand" -> String.valueOf(new SecureRandom().nextLong());
            default -> text;
        };
        Function<String, Long> reader = text -> {
            try {
                return text.contains("-") ? Long.parseLong(text.strip()) : Long.parseUnsignedLong(text.strip());
            } catch (NumberFormatException e) {
                throw new BadInputException(
                        syntax.shown() + ": '" + text + "' is not a whole number of 64 bits, time or rand", e);
            }
        };
        return new Option<>(syntax, reader, String::valueOf, settler);
    }

    static Option<Double> decimal(Syntax syntax, double least, double most) {
        Function<String, Double> reader = text -> {
            double value = text.strip().matches("(?i)[+-]?(\\d+\\.?\\d*|\\.\\d+)(e[+-]?\\d+)?")
                    ? Double.parseDouble(text)
                    : Double.NaN;
            if (!(value >= least && value <= most)) {
                throw new BadInputException(
                        syntax.shown() + " must be from " + plain(least) + " to " + plain(most) + ", not " + text);
            }
            return value;
        };
        return new Option<>(syntax, reader, Kinds::plain);
    }

    static Option<Double> percent(Syntax syntax) {
        return new Option<>(syntax, text -> OptionValues.percent(syntax.shown(), text), value -> plain(value) + "%");
    }

    private static String plain(double value) {
        return BigDecimal.valueOf(value).stripTrailingZeros().toPlainString();
    }

    /** A bare number is in seconds, as in pgbench's {@code -T}. */
    static Option<Duration> seconds(Syntax syntax) {
        return new Option<>(syntax, text -> OptionValues.seconds(syntax.names().get(0), text), Durations::format);
    }

    /** A bare number is in milliseconds, as in pgbench's {@code -L}. */
    static Option<Duration> milliseconds(Syntax syntax) {
        return new Option<>(
                syntax,
                text -> OptionValues.withUnit(syntax.shown(), text.strip().replaceFirst("(?<=[\\d.])$", "ms")),
                Durations::format);
    }

    /** A duration for which no unit goes without saying. */
    static Option<Duration> withUnit(Syntax syntax) {
        return new Option<>(syntax, text -> OptionValues.withUnit(syntax.shown(), text), Durations::format);
    }

    /** The same option, with one more demand on its values. */
    static <T> Option<T> that(Option<T> option, Predicate<T> holds, String demand) {
        Function<String, T> reader = text -> {
            T value = option.read(text);
            if (!holds.test(value)) {
                throw new BadInputException(option.syntax().names().get(0) + " must be " + demand + ", not " + text);
            }
            return value;
        };
        return new Option<>(option.syntax(), reader, option::write);
    }

    static Option<Duration> positive(Option<Duration> option) {
        return that(option, time -> !time.isZero(), "more than 0");
    }

    static Option<Boolean> truth(Syntax syntax) {
        return choice(syntax, "value for " + syntax.longName(), List.of(true, false), String::valueOf);
    }

    static <T> Option<T> choice(Syntax syntax, String kind, List<T> choices, Function<T, String> label) {
        return new Option<>(syntax, text -> OptionValues.oneOf(kind, text, choices, label), label);
    }

    static Option<String> word(Syntax syntax, String kind, Stream<String> choices) {
        return choice(syntax, kind, choices.toList(), Function.identity());
    }

    static Option<String> text(Syntax syntax) {
        return new Option<>(syntax, Function.identity(), Function.identity());
    }

    /** Text that a parser must accept. */
    static Option<String> text(Syntax syntax, Function<String, ?> parser) {
        Function<String, String> reader = text -> {
            OptionValues.parse(syntax.shown(), text, parser);
            return text;
        };
        return new Option<>(syntax, reader, Function.identity());
    }

    static Option<Path> path(Syntax syntax) {
        return new Option<>(syntax, Path::of, Path::toString);
    }

    static Option<Map.Entry<String, String>> pair(Syntax syntax) {
        Function<String, Map.Entry<String, String>> reader = text -> {
            String[] sides = text.split("=", 2);
            if (sides.length < 2 || sides[0].isBlank() || sides[1].isEmpty()) {
                throw new BadInputException(syntax.names().get(0) + " " + text + ": write NAME=VALUE");
            }
            return Map.entry(sides[0].strip(), sides[1]);
        };
        return new Option<>(syntax, reader, pair -> pair.getKey() + "=" + pair.getValue());
    }
}
