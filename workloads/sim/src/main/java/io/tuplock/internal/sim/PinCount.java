package io.tuplock.internal.sim;

import io.tuplock.internal.runtime.Proc;
import io.tuplock.internal.runtime.SharedState;
import io.tuplock.internal.sim.Script.Action;

/** A page's pin count. It decides whether the page is pruned, so its changes are played in order. */
final class PinCount implements SharedState {
    private final SimLatch sameLine;

    PinCount(SimLatch sameLine) {
        this.sameLine = sameLine;
    }

    /** It is read only under the page's latch, which has just brought the backend level with the machine. */
    @Override
    public void beforeRead(Proc proc) {}

    @Override
    public void beforeWrite(Proc anyProc) {
        SimProc proc = (SimProc) anyProc;
        if (proc.isTimed()) {
            proc.play(Action.TOUCH, sameLine);
        }
    }
}
