package io.tuplock.internal.stats;

import io.tuplock.model.Counter;
import io.tuplock.model.Counters;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One backend's counters. Only it writes them; another thread reads values that may lag while it runs. */
public final class Tally {
    private final long[] values = new long[Counter.values().length];
    private @Nullable Tracer tracer;

    /** The variant's own counters. The map is replaced, never changed, so that another thread may read it. */
    private volatile Map<String, long[]> own = Map.of();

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

    public void addOwn(String name, int amount) {
        long[] value = own.get(name);
        if (value == null) {
            value = new long[1];
            Map<String, long[]> more = new HashMap<>(own);
            more.put(name, value);
            own = more;
        }
        value[0] += amount;
    }

    public long get(Counter counter) {
        return values[counter.ordinal()];
    }

    public Counters snapshot() {
        Map<String, Long> ownValues = new HashMap<>();
        own.forEach((name, value) -> ownValues.put(name, value[0]));
        return Counters.of(this::get, ownValues);
    }

    public void trace(@Nullable Tracer tracer) {
        this.tracer = tracer;
    }
}
