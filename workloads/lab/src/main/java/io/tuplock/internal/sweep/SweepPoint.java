package io.tuplock.internal.sweep;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * One comparison of a sweep.
 *
 * @param number from 1, with the last axis changing fastest
 * @param values each axis's value here, in the order of the axes
 * @param arguments all that {@code compare} needs to run it
 */
public record SweepPoint(int number, Map<String, String> values, List<String> arguments) {
    public String label() {
        return label(values);
    }

    /** Such as {@code cores=8 clients=50}. */
    public static String label(Map<String, String> values) {
        return values.entrySet().stream()
                .map(entry -> entry.getKey() + "=" + entry.getValue())
                .collect(Collectors.joining(" "));
    }
}
