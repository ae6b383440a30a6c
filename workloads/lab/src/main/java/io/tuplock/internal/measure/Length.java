package io.tuplock.internal.measure;

import io.tuplock.internal.io.Durations;
import java.io.Serializable;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.function.LongFunction;
import java.util.stream.IntStream;

/** How long a run, or its warm-up, goes on. */
public sealed interface Length extends Serializable {
    static Length none() {
        return new Time(Duration.ZERO);
    }

    /** As in a heading. */
    String describe();

    /** At most so many lengths that add up to this one. */
    List<Length> split(int parts);

    /** Zero if it counts transactions. */
    default Duration duration() {
        return Duration.ZERO;
    }

    private static List<Length> split(long total, int parts, LongFunction<Length> part) {
        return IntStream.range(0, parts)
                .mapToLong(i -> (total + i) / parts)
                .filter(size -> size > 0)
                .mapToObj(part)
                .toList();
    }

    /** On the runtime's clock, which on sim is virtual. */
    record Time(Duration duration) implements Length {
        @Override
        public String describe() {
            return Durations.format(duration);
        }

        @Override
        public List<Length> split(int parts) {
            return Length.split(duration.toNanos(), parts, nanos -> new Time(Duration.ofNanos(nanos)));
        }
    }

    /** As pgbench's {@code -t}. The clients end one by one, so the last transactions meet fewer rivals. */
    record EachClient(long transactions) implements Length {
        @Override
        public String describe() {
            return String.format(Locale.ROOT, "%,d transactions per client", transactions);
        }

        /** In parts it would have several such ends. */
        @Override
        public List<Length> split(int parts) {
            return List.of(this);
        }
    }

    /**
     * All clients go on until so many have begun, a retry counting as one more. It takes about the same wall time for
     * any modelled machine.
     */
    record InAll(long transactions) implements Length {
        @Override
        public String describe() {
            return String.format(Locale.ROOT, "%,d transactions", transactions);
        }

        @Override
        public List<Length> split(int parts) {
            return Length.split(transactions, parts, InAll::new);
        }
    }
}
