package io.tuplock.variant;

import io.tuplock.internal.io.BadInputException;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The values that follow a variant's name, as in {@code spin:us=50}. A variant declares a parameter by reading it in
 * {@link Variant#policies}, so it should read each of them every time. Names and values ignore case.
 *
 * <p>Each method throws {@link IllegalArgumentException} if the value given is not of the kind asked for.
 */
public final class Parameters {
    private final Map<String, String> given = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final Map<String, String> read = new LinkedHashMap<>();

    Parameters(Map<String, String> given) {
        this.given.putAll(given);
    }

    /** Leaves every parameter at its default. */
    public static Parameters none() {
        return new Parameters(Map.of());
    }

    /** A whole number that is not negative. */
    public int integer(String name, int byDefault) {
        return integer(name, byDefault, Math.min(0, byDefault), Integer.MAX_VALUE);
    }

    /** A whole number from {@code least} to {@code most}. */
    public int integer(String name, int byDefault, int least, int most) {
        return read(name, byDefault, "a whole number from " + least + " to " + most, text -> {
            int value = Integer.parseInt(text);
            return value >= least && value <= most ? value : null;
        });
    }

    /** A number that may have a fraction. */
    public double decimal(String name, double byDefault) {
        return read(name, byDefault, "a number", text -> {
            double value = new BigDecimal(text).doubleValue();
            return Double.isFinite(value) ? value : null;
        });
    }

    /** {@code on} or {@code off}. */
    public boolean flag(String name, boolean byDefault) {
        return (byDefault ? choice(name, "on", "off") : choice(name, "off", "on")).equals("on");
    }

    /** One of a few words. */
    public String choice(String name, String byDefault, String... others) {
        List<String> words =
                Stream.concat(Stream.of(byDefault), Stream.of(others)).toList();
        return read(
                name,
                byDefault,
                "one of " + String.join(", ", words),
                text -> words.stream()
                        .filter(text::equalsIgnoreCase)
                        .findFirst()
                        .orElse(null));
    }

    /** Each parameter that has been read, with the value that it got, in the order of reading. */
    Map<String, String> values() {
        return new LinkedHashMap<>(read);
    }

    /** Refuses a parameter that was given and never read. */
    void requireAllRead() {
        for (String name : given.keySet()) {
            if (read.keySet().stream().noneMatch(name::equalsIgnoreCase)) {
                throw new BadInputException("unknown parameter '" + name + "': "
                        + (read.isEmpty() ? "it has none" : "choose from " + String.join(", ", read.keySet())));
            }
        }
    }

    /** Those of the {@link #values} that were given. */
    Map<String, String> givenValues() {
        Map<String, String> values = values();
        values.keySet().removeIf(name -> !given.containsKey(name));
        return values;
    }

    private <T> T read(String name, T byDefault, String kind, Function<String, @Nullable T> parser) {
        String text = given.get(name);
        T value;
        try {
            value = text == null ? byDefault : parser.apply(text);
        } catch (NumberFormatException e) {
            value = null;
        }
        if (value == null) {
            throw new BadInputException(name + " must be " + kind + ", not '" + text + "'");
        }
        read.put(name, value.toString());
        return value;
    }
}
