package io.tuplock.internal.sim;

import io.tuplock.internal.cost.CostProfile;
import io.tuplock.internal.cost.MachineCost;
import io.tuplock.internal.runtime.LatchKind;
import io.tuplock.internal.runtime.LogDevice;
import io.tuplock.internal.runtime.Proc;
import io.tuplock.internal.runtime.WaitEvent;
import io.tuplock.internal.sim.Backlog.Action;
import java.util.Arrays;

/**
 * The log's buffers and its disk. The locks of an insertion are held for so short a time that nobody sleeps on them, so
 * each is a cache line that the cores get one at a time.
 */
final class SimLogDevice implements LogDevice {
    /** NUM_XLOGINSERT_LOCKS. */
    private static final int INSERTION_LOCKS = 8;

    private final SimLatch[] insertionLocks = new SimLatch[INSERTION_LOCKS];
    /** insertpos_lck. */
    private final SimLatch insertPosition;
    /** info_lck. */
    private final SimLatch writerInfo;

    private final long insertTicks;
    private final long latencyNanos;
    private final long writeNanos;
    private final long sleepNanos;

    SimLogDevice(Machine machine, CostProfile costs) {
        Arrays.setAll(insertionLocks, unused -> newLine(machine));
        insertPosition = newLine(machine);
        writerInfo = newLine(machine);
        insertTicks = Prices.ticks(costs.nanos(MachineCost.WAL_INSERT));
        latencyNanos = Math.round(costs.nanos(MachineCost.WAL_FLUSH));
        writeNanos = Math.min(latencyNanos, Math.round(costs.nanos(MachineCost.WAL_WRITE)));
        sleepNanos = (latencyNanos - writeNanos) / 2;
    }

    @Override
    public long latencyNanos() {
        return latencyNanos;
    }

    /** The system calls keep the core for a part of the latency. They sleep once for the write, and once for the disk's cache. */
    @Override
    public void flush(Proc anyProc) {
        SimProc proc = (SimProc) anyProc;
        if (proc.isTimed()) {
            long third = Prices.ticks(writeNanos / 3.0);
            for (int request = 0; request < 2; request++) {
                proc.task.script.addWork(third);
                proc.sleep(WaitEvent.WAL_SYNC, sleepNanos);
            }
            proc.task.script.addWork(third);
        }
    }

    @Override
    public void chargeInsert(Proc anyProc) {
        SimProc proc = (SimProc) anyProc;
        if (proc.isTimed()) {
            proc.record(Action.TOUCH, insertionLocks[Math.floorMod(proc.name().hashCode(), INSERTION_LOCKS)]);
            proc.record(Action.TOUCH, insertPosition);
            proc.task.script.addWork(insertTicks);
        }
    }

    @Override
    public void chargeNoteForWriter(Proc anyProc) {
        SimProc proc = (SimProc) anyProc;
        if (proc.isTimed()) {
            proc.record(Action.TOUCH, writerInfo);
        }
    }

    private static SimLatch newLine(Machine machine) {
        return new SimLatch(LatchKind.WAL_WRITE, 0, machine.caches.newData());
    }
}
