package io.tuplock.internal.measure;

import io.tuplock.internal.io.Durations;
import java.io.Serializable;
import java.time.Duration;
import java.util.Locale;

/** How long a run, or its warm-up, goes on. */
public sealed interface Length extends Serializable {
    static Length none() {
        return new Time(Duration.ZERO);
    }

    /** As in a heading. */
    String describe();

    /** One of so many equal parts, and never nothing. */
    Length part(int parts);

    /** Zero if it counts transactions. */
    default Duration duration() {
        return Duration.ZERO;
    }

    /** On the runtime's clock, which on sim is virtual. */
    record Time(Duration duration) implements Length {
        @Override
        public String describe() {
            return Durations.format(duration);
        }

        @Override
        public Length part(int parts) {
            return new Time(Duration.ofNanos(Math.max(1, duration.toNanos() / parts)));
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
        public Length part(int parts) {
            return this;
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
        public Length part(int parts) {
            return new InAll(Math.max(1, transactions / parts));
        }
    }
}
