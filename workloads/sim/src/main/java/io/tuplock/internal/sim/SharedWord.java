package io.tuplock.internal.sim;

import io.tuplock.internal.runtime.Proc;
import io.tuplock.internal.runtime.SharedState;

/**
 * Shared state that nobody waits for, such as a table's size. It is used as of the backend's last latch, with no
 * switch, and costs a transfer after another core has changed it.
 */
final class SharedWord implements SharedState {
    private final Caches caches;
    private final Caches.Data data;

    SharedWord(Caches caches) {
        this.caches = caches;
        data = caches.newData();
    }

    @Override
    public void beforeRead(Proc proc) {
        beforeReadOf(proc, 1);
    }

    @Override
    public void beforeReadOf(Proc anyProc, int lines) {
        SimProc proc = (SimProc) anyProc;
        if (proc.isTimed()) {
            proc.task.script.addWork(caches.read(data, proc.task.core, lines));
        }
    }

    /** A store does not hold up its writer. */
    @Override
    public void beforeWrite(Proc anyProc) {
        SimProc proc = (SimProc) anyProc;
        if (proc.isTimed()) {
            caches.write(data, proc.task.core, 1);
        }
    }
}
