package io.tuplock.internal.sweep;

import io.tuplock.internal.compare.WorkloadArm;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * One comparison of a sweep.
 *
 * @param number from 1, with the last axis changing fastest
 * @param values each axis's value here, in the order of the axes
 * @param arguments all that {@code compare} needs to run it
 */
public record SweepPoint(int number, Map<String, String> values, List<String> arguments) {
    /** Points that shared a seed would share their luck, which would look like a trend. */
    public long seed(long sweepSeed) {
        return WorkloadArm.seedFor(sweepSeed, label());
    }

    /** Whether the command of some saved results is this point's. Its seed and rounds may have been filled in. */
    boolean madeWith(List<String> command) {
        List<String> own = options(arguments);
        List<String> saved = options(command.subList(Math.min(1, command.size()), command.size()));
        Predicate<String> isFilledIn = option -> option.matches("--(seed|rounds)=.*");
        return own.stream()
                        .filter(isFilledIn.negate())
                        .toList()
                        .equals(saved.stream().filter(isFilledIn.negate()).toList())
                && saved.containsAll(own.stream()
                        .filter(option -> option.startsWith("--rounds="))
                        .toList());
    }

    /** Each with its value, in an order of their own. */
    private static List<String> options(List<String> words) {
        List<String> options = new ArrayList<>();
        for (String word : words) {
            if (word.startsWith("--") || options.isEmpty()) {
                options.add(word);
            } else {
                options.add(options.remove(options.size() - 1) + "=" + word);
            }
        }
        return options.stream()
                .filter(option -> !option.endsWith("=false"))
                .map(option -> option.replaceFirst("=true$", ""))
                .sorted()
                .distinct()
                .toList();
    }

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
