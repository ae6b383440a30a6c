package io.tuplock.internal.logical;

import io.tuplock.internal.runtime.Latch;
import io.tuplock.internal.runtime.LatchKind;
import io.tuplock.internal.runtime.Proc;

/**
 * A latch that is never waited for, since no backend stops while it holds one. It only checks the rules of {@link
 * Latch}. A breach is an {@link AssertionError}, so that nothing can take it for the error of a statement.
 */
final class LogicalLatch implements Latch {
    private final LogicalRuntime runtime;
    private final LatchKind kind;
    private final long id;
    private boolean held;
    private boolean exclusive;

    LogicalLatch(LogicalRuntime runtime, LatchKind kind, long id) {
        this.runtime = runtime;
        this.kind = kind;
        this.id = id;
    }

    @Override
    public void acquireShared(Proc proc) {
        checkOrder((LogicalProc) proc);
        take((LogicalProc) proc, false);
    }

    @Override
    public void acquireExclusive(Proc proc) {
        checkOrder((LogicalProc) proc);
        take((LogicalProc) proc, true);
    }

    @Override
    public boolean tryAcquireExclusive(Proc proc) {
        take((LogicalProc) proc, true);
        return true;
    }

    @Override
    public void beforeUnlatchedRead(Proc proc) {
        runtime.listener().willPeek(proc, kind);
    }

    @Override
    public void releaseShared(Proc proc) {
        release((LogicalProc) proc, false);
    }

    @Override
    public void releaseExclusive(Proc proc) {
        release((LogicalProc) proc, true);
        runtime.listener().releasedExclusive(proc, kind);
    }

    @Override
    public String toString() {
        return kind + " " + Long.toHexString(id);
    }

    private void checkOrder(LogicalProc proc) {
        for (int i = 0; i < proc.latches.size(); i++) {
            LogicalLatch earlier = proc.latches.get(i);
            if (!mayFollow(earlier)) {
                throw new AssertionError(proc.name() + " takes the latch " + this + " after " + earlier);
            }
        }
    }

    /** A B-tree's leaves go from left to right, which their ids do not show. */
    private boolean mayFollow(LogicalLatch earlier) {
        return earlier.kind == kind ? kind == LatchKind.INDEX || earlier.id < id : earlier.kind.compareTo(kind) < 0;
    }

    private void take(LogicalProc proc, boolean exclusively) {
        proc.countAction();
        proc.mayBeOvertaken();
        if (held) {
            throw new AssertionError(proc.name() + " finds the latch " + this + " unreleased");
        }
        held = true;
        exclusive = exclusively;
        proc.latches.add(this);
    }

    private void release(LogicalProc proc, boolean exclusively) {
        if (exclusive != exclusively || !proc.latches.remove(this)) {
            throw new AssertionError(proc.name() + " releases the latch " + this + ", but does not hold it so");
        }
        held = false;
    }
}
