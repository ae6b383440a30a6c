package io.tuplock.internal.threads;

import io.tuplock.internal.runtime.LogDevice;
import io.tuplock.internal.runtime.Proc;
import io.tuplock.internal.runtime.WaitEvent;

/** A log device whose flush is a sleep. Like a real one, it cannot be cut short by an interrupt. */
record SleepingDevice(long latencyNanos) implements LogDevice {
    /** Linux ends a sleep this much late by default. Any of it that is left over is spun away. */
    private static final long TIMER_SLACK_NANOS = 50_000;

    @Override
    public void flush(Proc proc) {
        long end = proc.nanoTime() + latencyNanos;
        proc.sleep(WaitEvent.WAL_SYNC, latencyNanos - TIMER_SLACK_NANOS);
        while (proc.nanoTime() < end) {
            Thread.onSpinWait();
        }
    }
}
