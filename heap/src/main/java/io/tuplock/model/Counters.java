package io.tuplock.model;

import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.ToLongFunction;

/** The value of every {@link Counter} at one moment. Immutable. */
public final class Counters {
    /** Nothing counted: where a sum begins. */
    public static final Counters ZERO = of(counter -> 0, Map.of());

    private final long[] values;
    private final SortedMap<String, Long> own;

    private Counters(long[] values, SortedMap<String, Long> own) {
        this.values = values;
        this.own = own;
    }

    /** Asks {@code value} for each counter. {@code own} holds the variant's own, by the names that it gave them. */
    public static Counters of(ToLongFunction<Counter> value, Map<String, Long> own) {
        return new Counters(Arrays.stream(Counter.values()).mapToLong(value).toArray(), new TreeMap<>(own));
    }

    /** One count. The variant's own are in {@link #asMap}. */
    public long get(Counter counter) {
        return values[counter.ordinal()];
    }

    /** The sum of each counter. */
    public Counters plus(Counters other) {
        return add(other, 1);
    }

    /** What was counted since {@code earlier}. */
    public Counters minus(Counters earlier) {
        return add(earlier, -1);
    }

    private Counters add(Counters other, int sign) {
        Map<String, Long> sum = new TreeMap<>(own);
        other.own.forEach((name, value) -> sum.merge(name, sign * value, Long::sum));
        return of(counter -> get(counter) + sign * other.get(counter), sum);
    }

    /** Every counter by its label, in the order of {@link Counter}; then the variant's own, as {@code variant.NAME}. */
    public Map<String, Long> asMap() {
        Map<String, Long> byLabel = new LinkedHashMap<>();
        for (Counter counter : Counter.values()) {
            byLabel.put(counter.label(), get(counter));
        }
        own.forEach((name, value) -> byLabel.put("variant." + name, value));
        return Collections.unmodifiableMap(byLabel);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Counters that && Arrays.equals(values, that.values) && own.equals(that.own);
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
