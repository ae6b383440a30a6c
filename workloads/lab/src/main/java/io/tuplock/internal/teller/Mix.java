package io.tuplock.internal.teller;

import io.tuplock.internal.io.BadInputException;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;

/** How often each {@link Operation} is chosen. Immutable. */
public final class Mix implements Serializable {
    private static final long serialVersionUID = 1;
    private static final List<Operation> OPERATIONS = List.of(Operation.values());

    public static final Mix UPDATES = parse("update");

    private final int[] weights;
    private final int total;

    private Mix(int[] weights) {
        this.weights = weights;
        total = Arrays.stream(weights).sum();
    }

    /** Reads {@code update=8,for-share=2}. A weight that is left out is 1. */
    public static Mix parse(String text) {
        int[] weights = new int[OPERATIONS.size()];
        for (String entry : text.split(",", -1)) {
            String[] parts = entry.split("=", 2);
            String weight = parts.length == 1 ? "1" : parts[1].strip();
            if (!weight.matches("\\d{1,6}")) {
                throw new BadInputException("'" + entry + "' needs a weight from 0 to 999999, as in update=80");
            }
            weights[named(parts[0]).ordinal()] = Integer.parseInt(weight);
        }
        Mix mix = new Mix(weights);
        if (mix.total == 0) {
            throw new BadInputException("'" + text + "' gives no operation a weight above 0");
        }
        return mix;
    }

    Operation draw(RandomGenerator random) {
        int ticket = total == 1 ? 0 : random.nextInt(total);
        int index = 0;
        while (ticket >= weights[index]) {
            ticket -= weights[index++];
        }
        return OPERATIONS.get(index);
    }

    boolean has(Operation operation) {
        return weights[operation.ordinal()] > 0;
    }

    int weight(Operation operation) {
        return weights[operation.ordinal()];
    }

    int total() {
        return total;
    }

    boolean isOnlyUpdates() {
        return weights[Operation.UPDATE.ordinal()] == total;
    }

    /** As {@link #parse} reads it. */
    public String label() {
        return OPERATIONS.stream()
                .filter(this::has)
                .map(operation -> operation.label() + "=" + weights[operation.ordinal()])
                .collect(Collectors.joining(","));
    }

    private static Operation named(String name) {
        return OPERATIONS.stream()
                .filter(operation -> operation.label().equals(name.strip().toLowerCase(Locale.ROOT)))
                .findFirst()
                .orElseThrow(() -> new BadInputException("unknown operation '" + name + "': choose from "
                        + OPERATIONS.stream().map(Operation::label).collect(Collectors.joining(", "))));
    }
}
