package io.tuplock.internal.measure;

import io.tuplock.internal.results.Run.Moment;
import io.tuplock.internal.table.Storage;
import io.tuplock.internal.xact.Xid;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.LongAdder;

/**
 * Samples a run as it goes. Thread-safe. The clients take the samples between transactions, because a sampler of its
 * own would take a modelled core from them.
 */
final class Timeline {
    /** The length is not always known beforehand, so at this many every other sample goes and the interval doubles. */
    private static final int MOST_MOMENTS = 16;

    private final Storage storage;
    private final Pulse pulse;
    private final LongAdder transactions = new LongAdder();
    private final LongAdder latencyNanos = new LongAdder();
    private final List<Moment> moments = new ArrayList<>();
    private volatile long dueNanos;

    /** The time measured in earlier turns. */
    private long earlierNanos;

    private long lastPages;
    private long intervalNanos = 100_000;
    private long nextMomentNanos;
    private long nextPulseNanos;
    private Moment lastPulse = new Moment(0, 0, 0);

    Timeline(Storage storage, Pulse pulse) {
        this.storage = storage;
        this.pulse = pulse;
        nextPulseNanos = pulse.every().isZero() ? Long.MAX_VALUE : pulse.every().toNanos();
    }

    void ended(long nanos) {
        transactions.increment();
        if (!pulse.every().isZero()) {
            latencyNanos.add(nanos);
        }
    }

    /** Samples, if it is time to, so long after the warm-up. */
    void tick(long elapsedNanos) {
        if (earlierNanos + elapsedNanos >= dueNanos) {
            sample(earlierNanos + elapsedNanos);
        }
    }

    /** Called once a turn's clients have all ended. */
    synchronized void endTurn(long measuredNanos) {
        earlierNanos += measuredNanos;
        lastPages = storage.peekPageCount();
    }

    double seconds() {
        return earlierNanos / 1e9;
    }

    /** The samples, closed with one for the end. */
    synchronized List<Moment> moments() {
        List<Moment> all = new ArrayList<>(moments);
        all.removeIf(moment -> moment.seconds() >= seconds());
        all.add(new Moment(seconds(), transactions.sum(), lastPages));
        return all;
    }

    private synchronized void sample(long elapsedNanos) {
        Moment now = new Moment(elapsedNanos / 1e9, transactions.sum(), storage.peekPageCount());
        if (elapsedNanos >= nextMomentNanos) {
            if (moments.size() == MOST_MOMENTS) {
                for (int i = MOST_MOMENTS - 1; i > 0; i -= 2) {
                    moments.remove(i);
                }
            }
            moments.add(now);
            while (elapsedNanos / intervalNanos >= MOST_MOMENTS) {
                intervalNanos *= 2;
            }
            nextMomentNanos = nextMultiple(intervalNanos, elapsedNanos);
        }
        if (elapsedNanos >= nextPulseNanos) {
            report(now);
            nextPulseNanos = nextMultiple(pulse.every().toNanos(), elapsedNanos);
        }
        dueNanos = Math.min(nextMomentNanos, nextPulseNanos);
    }

    /** After the manner of pgbench's {@code -P}. */
    private void report(Moment now) {
        long ended = now.transactions() - lastPulse.transactions();
        pulse.listener()
                .accept(String.format(
                        Locale.ROOT,
                        "progress: %." + (pulse.every().toMillis() % 100 == 0 ? 1 : 3)
                                + "f s, %.1f tps, lat %.3f ms, %d pages, %.1f MiB, next xid %s",
                        now.seconds(),
                        ended / (now.seconds() - lastPulse.seconds()),
                        latencyNanos.sumThenReset() / 1e6 / Math.max(1, ended),
                        now.pages(),
                        storage.memory().allocatedBytes() / (double) (1 << 20),
                        Xid.toString(storage.procArray().peekNextXid())));
        lastPulse = now;
    }

    private static long nextMultiple(long step, long after) {
        return (after / step + 1) * step;
    }
}
