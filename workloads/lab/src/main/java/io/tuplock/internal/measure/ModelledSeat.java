package io.tuplock.internal.measure;

import io.tuplock.internal.results.Run;
import io.tuplock.internal.sim.SimProc;
import io.tuplock.internal.sim.SimRuntime;
import io.tuplock.internal.sim.TimeSplit;
import io.tuplock.internal.workload.Client;
import org.HdrHistogram.Histogram;

/** A client on sim, whose round trips take time, and whose time is accounted for. */
final class ModelledSeat extends Seat {
    private final SimRuntime runtime;
    private final SimProc proc;
    private final Overtakes.Watcher watcher;
    private boolean requestArrived;
    private TimeSplit split = TimeSplit.ZERO;
    private double clientBusyNanos;

    /** The whole machine's, while this client was measured. */
    private long contextSwitches;

    ModelledSeat(SimRuntime runtime, SimProc proc, Histogram latencies, Overtakes.Watcher watcher) {
        super(proc, latencies);
        this.runtime = runtime;
        this.proc = proc;
        this.watcher = watcher;
    }

    @Override
    void takenBy(Client client) {
        client.backend().heap().tally().trace(watcher);
    }

    @Override
    void addTo(Harvest harvest) {
        harvest.time = harvest.time.plus(split);
        harvest.clientBusyNanos += clientBusyNanos;
        harvest.switchesSeen += contextSwitches;
        harvest.figures.merge(Run.OVERTAKES, (double) watcher.overtakes(), Double::sum);
    }

    @Override
    void roundTrip() {
        if (!requestArrived) {
            proc.roundTrip();
        }
        requestArrived = false;
    }

    /** Makes the next transaction's first round trip now, since the clock is free to read right after one. */
    @Override
    long betweenTransactions(long thinkNanos) {
        proc.roundTrip(thinkNanos);
        requestArrived = true;
        return thinkNanos;
    }

    @Override
    void warmingUp(Window window) {}

    @Override
    void beginMeasuring() {
        proc.resetTimeSplit();
        contextSwitches = -runtime.contextSwitches();
        clientBusyNanos = -clientBusyNanosSoFar();
        watcher.beginCounting();
    }

    @Override
    void endMeasuring() {
        split = proc.timeSplit();
        contextSwitches += runtime.contextSwitches();
        clientBusyNanos += clientBusyNanosSoFar();
    }

    private double clientBusyNanosSoFar() {
        return runtime.clientThreadLoad() * runtime.nanoTime();
    }
}
