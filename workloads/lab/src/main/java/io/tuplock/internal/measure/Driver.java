package io.tuplock.internal.measure;

import io.tuplock.internal.lmgr.Locker;
import io.tuplock.internal.measure.Window.Phase;
import io.tuplock.internal.results.Run;
import io.tuplock.internal.runtime.Proc;
import io.tuplock.internal.runtime.WaitEvent;
import io.tuplock.internal.stats.Tally;
import io.tuplock.internal.workload.Client;
import io.tuplock.internal.workload.Wire;
import io.tuplock.model.Counter;
import io.tuplock.model.Counters;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Drives one client through a run, and keeps its figures. They may be read once the runtime has joined it. */
final class Driver implements Wire {
    /** What the variants save, and so what is set against each conflict. The first says whether there was one. */
    private static final List<Counter> CONFLICT_COUNTERS = List.of(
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
    private final Locker locker;
    private final long thinkNanos;
    private final long limitNanos;
    private final long[] before = new long[CONFLICT_COUNTERS.size()];
    private final long[] inConflicts = new long[CONFLICT_COUNTERS.size()];
    private final Window window;
    private boolean cutOff;
    private long dueNanos;

    /** Every try so far, warm-up included. Only the watchdog reads it while the client runs, and a stale count will do. */
    private long tries;

    private Counters counters = Counters.ZERO;
    private long succeeded;
    private long failed;
    private long skipped;
    private long late;
    private long retries;
    private long longestRowWaitNanos;
    private long measuredNanos;

    Driver(Seat seat, Window window, Function<Wire, Client> connect, Conditions conditions) {
        this.seat = seat;
        this.window = window;
        thinkNanos = conditions.think().toNanos();
        limitNanos = conditions.latencyLimit().toNanos();
        client = connect.apply(this);
        client.backend().timeouts().deadlockNanos =
                conditions.limits().deadlockTimeout().toNanos();
        tally = client.backend().heap().tally();
        locker = client.backend().locker();
        seat.takenBy(client);
    }

    @Override
    public void roundTrip() {
        seat.roundTrip();
    }

    @Override
    public boolean isLate() {
        return limitNanos > 0 && seat.proc().nanoTime() - dueNanos > limitNanos;
    }

    @Override
    public boolean mayRetry() {
        tries++;
        if (isLate()) {
            return false;
        }
        cutOff = !window.admitsRetry(seat.proc().nanoTime());
        return !cutOff;
    }

    /** Without {@code arrivals}, each transaction is due as soon as the client is free. */
    void run(@Nullable Arrivals arrivals, Timeline timeline) {
        try (client) {
            Proc proc = seat.proc();
            proc.sleep(WaitEvent.CLIENT_READ, window.originNanos() - proc.nanoTime());
            // Clients that think must not all begin at once, or they would stay in step.
            seat.betweenTransactions(thinkNanos == 0 ? 0 : proc.random().nextLong(thinkNanos));
            drive(arrivals, timeline);
        }
    }

    /** Warm-up and measurement share one loop, so that the JIT has compiled what is measured. */
    private void drive(@Nullable Arrivals arrivals, Timeline timeline) {
        Counters atStart = null;
        long retriesAtStart = 0;
        long now = seat.proc().nanoTime();
        while (!cutOff) {
            tries++;
            long had = succeeded + failed + skipped;
            dueNanos = arrivals == null || window.isSpent(had) ? now : arrivals.nextDueNanos();
            Phase phase = window.begin(Math.max(now, dueNanos), had);
            if (phase == Phase.OVER) {
                break;
            }
            if (dueNanos > now) {
                seat.proc().sleep(WaitEvent.CLIENT_READ, dueNanos - now);
                now = dueNanos;
            } else if (limitNanos > 0 && now - dueNanos > limitNanos) {
                skipped += phase == Phase.MEASURED ? 1 : 0;
                continue;
            }
            if (phase == Phase.WARM_UP) {
                now = warmUp();
                continue;
            }
            if (atStart == null) {
                measuredNanos = -now;
                atStart = tally.snapshot();
                retriesAtStart = client.retries();
                client.beginMeasuring();
                seat.beginMeasuring();
            }
            timeline.tick(now - window.startNanos());
            now = measure(timeline);
        }
        if (atStart != null) {
            measuredNanos += now;
            seat.endMeasuring();
            counters = tally.snapshot().minus(atStart);
            retries = client.retries() - retriesAtStart;
        }
    }

    private long warmUp() {
        client.runTransaction();
        seat.warmingUp(window);
        seat.betweenTransactions(thinkNanos);
        return seat.proc().nanoTime();
    }

    /** Runs a transaction, and gives the time at which the client is free again. */
    private long measure(Timeline timeline) {
        for (int i = 0; i < before.length; i++) {
            before[i] = tally.get(CONFLICT_COUNTERS.get(i));
        }
        long waitedBefore = locker.rowWaitNanos();
        boolean success = client.runTransaction();
        long thought = seat.betweenTransactions(thinkNanos);
        long next = seat.proc().nanoTime();

        longestRowWaitNanos = Math.max(longestRowWaitNanos, locker.rowWaitNanos() - waitedBefore);
        if (tally.get(Counter.TM_UPDATED) != before[0]) {
            for (int i = 0; i < before.length; i++) {
                inConflicts[i] += tally.get(CONFLICT_COUNTERS.get(i)) - before[i];
            }
        }
        if (success) {
            long latency = Math.max(0, next - dueNanos - thought);
            seat.latencies.recordValue(latency);
            timeline.ended(latency);
            succeeded++;
            late += latency > limitNanos ? 1 : 0;
        } else if (!cutOff) {
            failed++;
        }
        return next;
    }

    /** From the start of its first measured transaction to the end of its last. */
    long measuredNanos() {
        return measuredNanos;
    }

    long tries() {
        return tries;
    }

    void addTo(Harvest harvest) {
        harvest.succeeded += succeeded;
        harvest.failed += failed;
        harvest.retries += retries;
        harvest.counters = harvest.counters.plus(counters);
        harvest.latencies.add(seat.latencies);
        seat.latencies.reset();
        for (int i = 0; i < inConflicts.length; i++) {
            harvest.inConflicts.merge(CONFLICT_COUNTERS.get(i).label(), inConflicts[i], Long::sum);
        }
        harvest.figures.merge(Run.LONGEST_WAIT_MICROS, longestRowWaitNanos / 1e3, Math::max);
        if (limitNanos > 0) {
            harvest.figures.merge(Run.LATE, (double) late, Double::sum);
            harvest.figures.merge(Run.SKIPPED, (double) skipped, Double::sum);
        }
        seat.addTo(harvest);
        client.addFiguresTo(harvest.figures);
    }
}
