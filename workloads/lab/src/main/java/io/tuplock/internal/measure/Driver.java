package io.tuplock.internal.measure;

import io.tuplock.internal.measure.Window.Phase;
import io.tuplock.internal.runtime.Proc;
import io.tuplock.internal.runtime.WaitEvent;
import io.tuplock.internal.stats.Tally;
import io.tuplock.internal.workload.Client;
import io.tuplock.model.Counter;
import io.tuplock.model.Counters;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/** Drives one client through a run, and keeps its figures. They may be read once the runtime has joined it. */
final class Driver {
    /** What the variants save, and so what is set against each conflict. The first says whether there was one. */
    static final List<Counter> CONFLICT_COUNTERS = List.of(
            Counter.TM_UPDATED,
            Counter.BUFFER_LOCK_EXCLUSIVE,
            Counter.BUFFER_LOCK_SHARED,
            Counter.HEAP_LOCK_TUPLE,
            Counter.FETCH_ROW_VERSION,
            Counter.CHAIN_FETCH,
            Counter.EPQ_SLOT_CREATE,
            Counter.EPQ_RECHECK);

    private final Seat seat;
    private final Client client;
    private final Tally tally;
    private final long thinkNanos;
    private final long[] before = new long[CONFLICT_COUNTERS.size()];
    private final long[] inConflicts = new long[CONFLICT_COUNTERS.size()];
    private final Histogram latencies = newHistogram();
    private Counters counters = Counters.ZERO;
    private long succeeded;
    private long failed;
    private long retries;

    Driver(Seat seat, Client client, long thinkNanos) {
        this.seat = seat;
        this.client = client;
        this.thinkNanos = thinkNanos;
        tally = client.backend().heap().tally();
    }

    /** Nanoseconds, to within 1%. It grows if a transaction takes more than a second. */
    static Histogram newHistogram() {
        Histogram histogram = new Histogram(TimeUnit.SECONDS.toNanos(1), 2);
        histogram.setAutoResize(true);
        return histogram;
    }

    /** Without {@code arrivals}, each transaction is due as soon as the client is free. */
    void run(Window window, @Nullable Arrivals arrivals, Timeline timeline) {
        try (client) {
            Proc proc = seat.proc();
            proc.sleep(WaitEvent.CLIENT_READ, window.originNanos() - proc.nanoTime());
            // Clients that think must not all begin at once, or they would stay in step.
            seat.betweenTransactions(thinkNanos == 0 ? 0 : proc.random().nextLong(thinkNanos));
            drive(window, arrivals, timeline);
        }
    }

    /** Warm-up and measurement share one loop, so that the JIT has compiled what is measured. */
    private void drive(Window window, @Nullable Arrivals arrivals, Timeline timeline) {
        Counters atStart = null;
        long retriesAtStart = 0;
        long now = seat.proc().nanoTime();
        while (true) {
            long due = arrivals == null || window.isSpent(succeeded + failed) ? now : arrivals.nextDueNanos();
            Phase phase = window.begin(Math.max(now, due), succeeded + failed);
            if (phase == Phase.OVER) {
                break;
            }
            if (due > now) {
                seat.proc().sleep(WaitEvent.CLIENT_READ, due - now);
                now = due;
            }
            if (phase == Phase.WARM_UP) {
                now = warmUp(window);
                continue;
            }
            if (atStart == null) {
                atStart = tally.snapshot();
                retriesAtStart = client.retries();
                client.beginMeasuring();
                seat.beginMeasuring();
            }
            timeline.tick(now - window.startNanos());
            now = measure(due, timeline);
        }
        if (atStart != null) {
            seat.endMeasuring();
            counters = tally.snapshot().minus(atStart);
            retries = client.retries() - retriesAtStart;
        }
    }

    private long warmUp(Window window) {
        client.runTransaction();
        seat.warmingUp(window);
        seat.betweenTransactions(thinkNanos);
        return seat.proc().nanoTime();
    }

    /** Runs a transaction, and gives the time at which the client is free again. */
    private long measure(long dueNanos, Timeline timeline) {
        for (int i = 0; i < before.length; i++) {
            before[i] = tally.get(CONFLICT_COUNTERS.get(i));
        }
        long sleepsBefore = rowSleeps();
        boolean success = client.runTransaction();
        long thought = seat.betweenTransactions(thinkNanos);
        long next = seat.proc().nanoTime();

        seat.measured(rowSleeps() != sleepsBefore);
        if (tally.get(Counter.TM_UPDATED) != before[0]) {
            for (int i = 0; i < before.length; i++) {
                inConflicts[i] += tally.get(CONFLICT_COUNTERS.get(i)) - before[i];
            }
        }
        if (success) {
            long latency = Math.max(0, next - dueNanos - thought);
            latencies.recordValue(latency);
            timeline.ended(latency);
            succeeded++;
        } else {
            failed++;
        }
        return next;
    }

    private long rowSleeps() {
        return tally.get(Counter.XACT_SLEEP) + tally.get(Counter.TUPLE_LOCK_SLEEP);
    }

    Histogram latencies() {
        return latencies;
    }

    Counters counters() {
        return counters;
    }

    long inConflicts(Counter counter) {
        return inConflicts[CONFLICT_COUNTERS.indexOf(counter)];
    }

    long succeeded() {
        return succeeded;
    }

    long failed() {
        return failed;
    }

    long retries() {
        return retries;
    }
}
