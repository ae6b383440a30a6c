package io.tuplock.internal.jmh;

import io.tuplock.Session;
import io.tuplock.model.Counter;
import io.tuplock.model.Counters;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** One thread's exact counters as secondary results: totals over the measured iterations, to be divided by updates. */
@State(Scope.Thread)
@AuxCounters(AuxCounters.Type.EVENTS)
public class Work {
    private @Nullable Session session;
    private Counters atStart = Counters.ZERO;

    void watch(Session watched) {
        session = watched;
    }

    @Setup(Level.Iteration)
    public void startIteration() {
        atStart = now();
    }

    public long updates() {
        return since(Counter.ROWS_UPDATED);
    }

    public long conflicts() {
        return since(Counter.TM_UPDATED);
    }

    public long heapLockTuple() {
        return since(Counter.HEAP_LOCK_TUPLE);
    }

    public long pageLocks() {
        return since(Counter.BUFFER_LOCK_EXCLUSIVE) + since(Counter.BUFFER_LOCK_SHARED);
    }

    public long fetches() {
        return since(Counter.FETCH_ROW_VERSION) + since(Counter.CHAIN_FETCH);
    }

    public long slots() {
        return since(Counter.EPQ_SLOT_CREATE);
    }

    private long since(Counter counter) {
        return now().get(counter) - atStart.get(counter);
    }

    private Counters now() {
        return session == null ? Counters.ZERO : session.counters();
    }
}
