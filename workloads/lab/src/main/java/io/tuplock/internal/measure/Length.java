package io.tuplock.internal.measure;

import io.tuplock.internal.io.Durations;
import io.tuplock.internal.results.EngineKind;
import java.io.Serializable;
import java.time.Duration;
import java.util.Locale;

/** How long a run, or its warm-up, goes on. */
public sealed interface Length extends Serializable {
    /** The length of a run for which the user gave none. */
    static Length usual(EngineKind engine, int clients) {
        return engine == EngineKind.SIM ? new InAll(Math.max(2000, 40L * clients)) : new Time(Duration.ofSeconds(1));
    }

    /** On threads, long enough for the JIT; on sim, for queues to form and the first pages to fill. */
    static Length usualWarmUp(EngineKind engine, int clients) {
        return engine == EngineKind.SIM ? new InAll(Math.max(2000, 20L * clients)) : new Time(Duration.ofSeconds(2));
    }

    /** As in a heading. */
    String describe();

    /** On the runtime's clock, which on sim is virtual. */
    record Time(Duration duration) implements Length {
        @Override
        public String describe() {
            return Durations.format(duration);
        }
    }

    /** As pgbench's {@code -t}. The clients end one by one, so the last transactions meet fewer rivals. */
    record EachClient(long transactions) implements Length {
        @Override
        public String describe() {
            return String.format(Locale.ROOT, "%,d transactions per client", transactions);
        }
    }

    /** All clients go on until so many have begun. It takes about the same wall time for any modelled machine. */
    record InAll(long transactions) implements Length {
        @Override
        public String describe() {
            return String.format(Locale.ROOT, "%,d transactions", transactions);
        }
    }
}
