package io.tuplock.model;

import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.ToLongFunction;

/** The value of every {@link Counter} at one moment. Immutable. */
public final class Counters {
    public static final Counters ZERO = of(counter -> 0);

    private final long[] values;

    private Counters(long[] values) {
        this.values = values;
    }

    public static Counters of(ToLongFunction<Counter> value) {
        return new Counters(Arrays.stream(Counter.values()).mapToLong(value).toArray());
    }

    public long get(Counter counter) {
        return values[counter.ordinal()];
    }

    public Counters plus(Counters other) {
        return of(counter -> get(counter) + other.get(counter));
    }

    /** What was counted since {@code earlier}. */
    public Counters minus(Counters earlier) {
        return of(counter -> get(counter) - earlier.get(counter));
    }

    /** Every counter by its label, in the order of {@link Counter}. */
    public Map<String, Long> asMap() {
        Map<String, Long> byLabel = new LinkedHashMap<>();
        for (Counter counter : Counter.values()) {
            byLabel.put(counter.label(), get(counter));
        }
        return Collections.unmodifiableMap(byLabel);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Counters that && Arrays.equals(values, that.values);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(values);
    }

    /** The counters that are not zero. */
    @Override
    public String toString() {
        return asMap().entrySet().stream()
                .filter(entry -> entry.getValue() != 0)
                .toList()
                .toString();
    }
}
