package io.tuplock.internal.measure;

import io.tuplock.internal.results.Run;
import io.tuplock.internal.runtime.WaitEvent;
import io.tuplock.internal.sim.SimProc;
import io.tuplock.internal.sim.SimRuntime;
import io.tuplock.internal.sim.TimeSplit;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A client on sim, whose round trips take time, and whose time is accounted for. */
final class ModelledSeat extends Seat {
    private final SimRuntime runtime;
    private final SimProc proc;
    private final Overtakes.Watcher watcher;
    private boolean requestArrived;
    private TimeSplit split = TimeSplit.ZERO;
    private double clientBusyNanos;
    private long rowWaitNanos;
    private long longestRowWaitNanos;

    ModelledSeat(SimRuntime runtime, SimProc proc, Overtakes.Watcher watcher) {
        super(proc);
        this.runtime = runtime;
        this.proc = proc;
        this.watcher = watcher;
    }

    /** Microseconds per transaction, by part. Parts that took no time are left out. */
    static Map<String, Double> timeSplit(List<ModelledSeat> seats, long transactions) {
        TimeSplit total = seats.stream().map(seat -> seat.split).reduce(TimeSplit.ZERO, TimeSplit::plus);
        Map<String, Double> micros = new LinkedHashMap<>();
        micros.put(Run.WORK, total.workNanos() / 1e3 / transactions);
        for (WaitEvent event : WaitEvent.values()) {
            micros.put(event.label(), total.waitNanos(event) / 1e3 / transactions);
        }
        micros.put(Run.RUN_QUEUE, total.runQueueNanos() / 1e3 / transactions);
        micros.values().removeIf(part -> part == 0);
        return micros;
    }

    static Map<String, Double> figures(List<ModelledSeat> seats) {
        Map<String, Double> figures = new LinkedHashMap<>();
        figures.put(
                Run.LONGEST_WAIT_MICROS,
                seats.stream().mapToLong(seat -> seat.longestRowWaitNanos).max().orElse(0) / 1e3);
        figures.put(Run.OVERTAKES, (double)
                seats.stream().mapToLong(seat -> seat.watcher.overtakes()).sum());
        double busy = seats.stream().mapToDouble(seat -> seat.clientBusyNanos).sum();
        long measured =
                seats.stream().mapToLong(seat -> seat.split.totalNanos()).sum();
        figures.put(Run.CLIENT_BUSY_SHARE, busy / Math.max(1, measured));
        return figures;
    }

    @Override
    public void roundTrip() {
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
        clientBusyNanos = -clientBusyNanosSoFar();
        watcher.beginCounting();
    }

    @Override
    void measured(boolean sleptOnARow) {
        if (sleptOnARow) {
            TimeSplit now = proc.timeSplit();
            long waited = now.waitNanos(WaitEvent.TUPLE) + now.waitNanos(WaitEvent.TRANSACTION_ID);
            longestRowWaitNanos = Math.max(longestRowWaitNanos, waited - rowWaitNanos);
            rowWaitNanos = waited;
        }
    }

    @Override
    void endMeasuring() {
        split = proc.timeSplit();
        clientBusyNanos += clientBusyNanosSoFar();
    }

    private double clientBusyNanosSoFar() {
        return runtime.clientThreadLoad() * runtime.nanoTime();
    }
}
