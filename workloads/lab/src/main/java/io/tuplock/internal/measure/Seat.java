package io.tuplock.internal.measure;

import io.tuplock.internal.runtime.Proc;
import io.tuplock.internal.runtime.WaitEvent;
import io.tuplock.internal.workload.Client;
import io.tuplock.internal.workload.Wire;
import org.HdrHistogram.Histogram;

/** One client's place in a runtime: as it stands, that of a thread which calls its backend directly. */
class Seat {
    private static final long BURST_EVERY_NANOS = 50_000_000;
    private static final long BURST_NANOS = 8_000_000;

    /** Where the client records its latencies, which other seats may share. */
    final Histogram latencies;

    private final Proc proc;

    Seat(Proc proc, Histogram latencies) {
        this.proc = proc;
        this.latencies = latencies;
    }

    Proc proc() {
        return proc;
    }

    /** Called once the client has connected. */
    void takenBy(Client client) {}

    /** See {@link Wire#roundTrip}. */
    void roundTrip() {}

    /** Gets the client from one transaction to the start of the next, and says how long it thought. */
    long betweenTransactions(long thinkNanos) {
        if (thinkNanos == 0) {
            return 0;
        }
        long before = proc.nanoTime();
        proc.sleep(WaitEvent.CLIENT_READ, thinkNanos);
        return proc.nanoTime() - before;
    }

    /**
     * Called between the transactions of the warm-up. Fifty busy threads on two cores would leave the JIT a
     * twenty-fifth of one, and it would not be done for a minute. So until the last fifth they run in short bursts.
     */
    void warmingUp(Window window) {
        long now = proc.nanoTime();
        long burstsEnd = window.startNanos() - (window.startNanos() - window.originNanos()) / 5;
        long sinceBurst = now % BURST_EVERY_NANOS;
        if (now < burstsEnd && sinceBurst > BURST_NANOS) {
            proc.sleep(WaitEvent.CLIENT_READ, Math.min(burstsEnd - now, BURST_EVERY_NANOS - sinceBurst));
        }
    }

    /** Called before the first measured transaction. */
    void beginMeasuring() {}

    /** Called after the last. */
    void endMeasuring() {}

    /** Called once every client has ended. */
    void addTo(Harvest harvest) {}
}
