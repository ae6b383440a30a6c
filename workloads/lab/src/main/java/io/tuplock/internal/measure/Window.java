package io.tuplock.internal.measure;

import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;

/**
 * Tells each client whether its next transaction is warm-up, is measured, or is not to run. Thread-safe. It is the
 * benchmark's own bookkeeping, so it goes around the runtime, and the model charges nothing for it.
 */
final class Window {
    enum Phase {
        WARM_UP,
        MEASURED,
        OVER
    }

    private static final long NOT_YET = Long.MAX_VALUE;

    /** A table that has stayed small by luck would grow early in a long run, so it gets up to so many warm-ups. */
    private static final int MOST_WARM_UPS = 16;

    private final BooleanSupplier isStillSmall;
    private final Length warmUp;
    private final Length length;
    private final long originNanos;
    private final long lengthNanos;
    private final AtomicLong warmUpsBegun = new AtomicLong();
    private final AtomicLong measuredBegun = new AtomicLong();
    private final AtomicLong endNanos = new AtomicLong();
    private volatile long startNanos;
    private volatile boolean abandoned;

    Window(Length warmUp, Length length, long originNanos, BooleanSupplier isStillSmall) {
        if (warmUp instanceof Length.EachClient) {
            throw new IllegalArgumentException("a warm-up must end for all clients at once");
        }
        this.isStillSmall = isStillSmall;
        this.warmUp = warmUp;
        this.length = length;
        this.originNanos = originNanos;
        lengthNanos = length.duration().toNanos();
        startNanos = warmUp instanceof Length.Time time
                ? originNanos + time.duration().toNanos()
                : NOT_YET;
    }

    /** The phase of a transaction that begins now, in a client that has had {@code measured} measured ones. */
    Phase begin(long nowNanos, long measured) {
        if (abandoned) {
            return Phase.OVER;
        }
        if (startNanos == NOT_YET
                && warmUp instanceof Length.InAll count
                && endsWarmUp(warmUpsBegun.getAndIncrement(), count.transactions())) {
            startNanos = nowNanos;
        }
        if (nowNanos < startNanos) {
            return Phase.WARM_UP;
        }
        return isOver(nowNanos - startNanos, measured) ? Phase.OVER : Phase.MEASURED;
    }

    private boolean endsWarmUp(long begun, long each) {
        return begun >= each
                && begun % Math.max(1, each) == 0
                && (begun >= MOST_WARM_UPS * each || !isStillSmall.getAsBoolean());
    }

    private boolean isOver(long elapsedNanos, long measured) {
        if (length instanceof Length.EachClient each) {
            if (measured == each.transactions()) {
                endNanos.accumulateAndGet(elapsedNanos, Math::max);
            }
            return measured == each.transactions();
        }
        if (length instanceof Length.InAll all) {
            long begun = measuredBegun.getAndIncrement();
            if (begun == all.transactions()) {
                endNanos.set(elapsedNanos);
            }
            return begun >= all.transactions();
        }
        return elapsedNanos >= lengthNanos;
    }

    /** Whether a client has had all of a fixed number of transactions. */
    boolean isSpent(long measured) {
        return length instanceof Length.EachClient each && measured == each.transactions();
    }

    /** Counts a retry, and says whether there is time for it. A fixed number of transactions must all be finished. */
    boolean admitsRetry(long nowNanos) {
        return length instanceof Length.EachClient ? !abandoned : begin(nowNanos, 0) != Phase.OVER;
    }

    /** Ends the run early, because a client has failed or the user is tired of waiting. */
    void abandon() {
        abandoned = true;
    }

    /** When the clients begin. */
    long originNanos() {
        return originNanos;
    }

    /** When the warm-up ends. */
    long startNanos() {
        return startNanos;
    }

    /** Known once every client has been told that the run is over. */
    long measuredNanos() {
        return Math.max(1, Math.max(lengthNanos, endNanos.get()));
    }
}
