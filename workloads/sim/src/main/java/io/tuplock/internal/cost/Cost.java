package io.tuplock.internal.cost;

import io.tuplock.internal.io.BadInputException;
import java.math.BigDecimal;
import java.util.regex.Pattern;

/**
 * One line of a profile.
 *
 * @param source how the figure was got, such as measured, derived or estimated
 */
public record Cost(String name, double nanos, String source, String notes) {
    public static final long MAX_NANOS = 1_000_000_000;

    private static final Pattern NUMBER = Pattern.compile("\\+?(\\d++\\.?\\d*+|\\.\\d++)([eE][-+]?\\d++)?");

    public Cost {
        if (!(nanos >= 0 && nanos <= MAX_NANOS)) {
            throw new BadInputException("the cost of " + name + " must be from 0 to " + MAX_NANOS + " ns");
        }
    }

    static double parseNanos(String name, String text) {
        if (!NUMBER.matcher(text).matches()) {
            throw new BadInputException(
                    "the cost of " + name + " must be a number of nanoseconds, 0 or more, not '" + text + "'");
        }
        return Double.parseDouble(text);
    }

    /** The figure as people write it: 12, not 12.0 or 1.2E1. */
    public String nanosText() {
        return BigDecimal.valueOf(nanos).stripTrailingZeros().toPlainString();
    }
}
