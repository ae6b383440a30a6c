package io.tuplock.internal.logical;

import io.tuplock.internal.runtime.Latch;
import io.tuplock.internal.runtime.LatchKind;
import io.tuplock.internal.runtime.Proc;

/** A latch that is never waited for, since no backend stops while it holds one. It only checks that this is so. */
final class LogicalLatch implements Latch {
    private final LatchKind kind;
    private int sharers;
    private boolean exclusive;

    LogicalLatch(LatchKind kind) {
        this.kind = kind;
    }

    @Override
    public void acquireShared(Proc proc) {
        LogicalProc backend = (LogicalProc) proc;
        backend.mayBeOvertaken();
        if (exclusive) {
            throw stillHeld(proc);
        }
        sharers++;
        backend.latchesHeld++;
    }

    @Override
    public void acquireExclusive(Proc proc) {
        if (!tryAcquireExclusive(proc)) {
            throw stillHeld(proc);
        }
    }

    @Override
    public boolean tryAcquireExclusive(Proc proc) {
        LogicalProc backend = (LogicalProc) proc;
        backend.mayBeOvertaken();
        if (exclusive || sharers > 0) {
            return false;
        }
        exclusive = true;
        backend.latchesHeld++;
        return true;
    }

    @Override
    public void releaseShared(Proc proc) {
        sharers--;
        ((LogicalProc) proc).latchesHeld--;
    }

    @Override
    public void releaseExclusive(Proc proc) {
        exclusive = false;
        ((LogicalProc) proc).latchesHeld--;
    }

    private IllegalStateException stillHeld(Proc proc) {
        return new IllegalStateException(
                proc.name() + " needs a " + kind + " latch that was leaked, or held in a sleep");
    }
}
