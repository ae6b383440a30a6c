package io.tuplock.internal.measure;

import io.tuplock.internal.results.Histograms;
import io.tuplock.internal.results.Run;
import io.tuplock.internal.runtime.Proc;

/** A client on threads whose every statement comes from a {@link Dispatcher}. */
final class DispatchedSeat extends Seat {
    private final Dispatcher dispatcher;
    private final Dispatcher.Line line;
    private long measuredNanos;
    private long dispatcherBusyNanos;

    DispatchedSeat(Proc proc, Dispatcher dispatcher) {
        super(proc, Histograms.empty());
        this.dispatcher = dispatcher;
        line = dispatcher.connect(proc);
    }

    @Override
    void roundTrip() {
        line.roundTrip();
    }

    @Override
    void beginMeasuring() {
        measuredNanos = -proc().nanoTime();
        dispatcherBusyNanos = -dispatcher.busyNanos();
    }

    @Override
    void endMeasuring() {
        dispatcherBusyNanos += dispatcher.busyNanos();
        measuredNanos += proc().nanoTime();
    }

    /** The busiest thread is the one that would cap the throughput. */
    @Override
    void addTo(Harvest harvest) {
        double share = (double) dispatcherBusyNanos / Math.max(1, measuredNanos);
        harvest.figures.merge(Run.CLIENT_BUSY_SHARE, Math.min(1, share), Math::max);
    }
}
