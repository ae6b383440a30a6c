package io.tuplock.internal.sim;

import io.tuplock.internal.runtime.Proc;
import io.tuplock.internal.runtime.SharedState;
import io.tuplock.internal.sim.Backlog.Action;

/**
 * A page's pin count. The machine keeps its own, in virtual time, so a backend's code may pin and unpin ahead of it.
 * Only on a page that waits for cleanup would an early pin be noticed, so there the backend catches up.
 */
final class PinCount implements SharedState {
    private final SimLatch page;

    PinCount(SimLatch page) {
        this.page = page;
    }

    /** It is read only under the page's latch, which has just brought the backend level with the machine. */
    @Override
    public void beforeRead(Proc proc) {}

    @Override
    public void beforeWrite(Proc anyProc) {
        SimProc proc = (SimProc) anyProc;
        boolean pinning = proc.togglePin(page);
        if (!proc.isTimed()) {
            page.pins += pinning ? 1 : -1;
        } else if (pinning && page.wantedForCleanup) {
            proc.play(Action.PIN, page);
        } else {
            proc.record(pinning ? Action.PIN : Action.UNPIN, page);
        }
    }
}
