package io.tuplock.internal.stats;

import io.tuplock.model.Counter;
import io.tuplock.model.Counters;
import org.jspecify.annotations.Nullable;

/** One backend's counters. Only it writes them; another thread reads values that may lag while it runs. */
public final class Tally {
    private final long[] values = new long[Counter.values().length];
    private @Nullable Tracer tracer;

    public void count(Counter counter) {
        count(counter, 0, 0);
    }

    public void count(Counter counter, int tableId, long tid) {
        values[counter.ordinal()]++;
        if (tracer != null) {
            tracer.counted(counter, tableId, tid);
        }
    }

    /** Counts in bulk, untraced. */
    public void add(Counter counter, int amount) {
        values[counter.ordinal()] += amount;
    }

    public long get(Counter counter) {
        return values[counter.ordinal()];
    }

    public Counters snapshot() {
        return Counters.of(this::get);
    }

    public void trace(@Nullable Tracer tracer) {
        this.tracer = tracer;
    }
}
