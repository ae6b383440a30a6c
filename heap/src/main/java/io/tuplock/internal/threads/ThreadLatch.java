package io.tuplock.internal.threads;

import io.tuplock.internal.runtime.Latch;
import io.tuplock.internal.runtime.LatchKind;
import io.tuplock.internal.runtime.Proc;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/**
 * A lightweight lock on one atomic word. As with LWLocks, a release only wakes sleepers, who then compete with
 * newcomers; handing the latch to a thread that is not running would stall everyone else.
 *
 * <p>The JDK's read-write locks allocate a node for each wait. Here the queue runs through the procs.
 */
final class ThreadLatch implements Latch {
    private static final int EXCLUSIVE = 1 << 29;
    private static final int HAS_SLEEPERS = 1 << 30;
    private static final int HELD = HAS_SLEEPERS - 1;

    /** Enough to outlast a prune. A sleeper keeps its snapshot until it gets a core again, which holds back pruning. */
    private static final int SPINS_BEFORE_SLEEP = 3000;

    private static final VarHandle STATE = stateHandle();

    private final LatchKind kind;
    /** The commit log needs no latch, and nothing here models PostgreSQL's. */
    private final boolean elided;

    /** The flags above and the number of shared holders. Every change is a full fence. */
    private volatile int state;

    private @Nullable ThreadProc head;
    private @Nullable ThreadProc tail;

    ThreadLatch(LatchKind kind) {
        this.kind = kind;
        this.elided = kind == LatchKind.COMMIT_LOG;
    }

    @Override
    public void acquireShared(Proc proc) {
        if (!elided && !tryAcquire(false)) {
            acquireSlowly((ThreadProc) proc, false);
        }
    }

    @Override
    public void acquireExclusive(Proc proc) {
        if (!elided && !STATE.compareAndSet(this, 0, EXCLUSIVE)) {
            acquireSlowly((ThreadProc) proc, true);
        }
    }

    @Override
    public boolean tryAcquireExclusive(Proc proc) {
        return elided || tryAcquire(true);
    }

    @Override
    public void releaseShared(Proc proc) {
        release(1);
    }

    @Override
    public void releaseExclusive(Proc proc) {
        release(EXCLUSIVE);
    }

    private boolean tryAcquire(boolean exclusive) {
        for (int seen = state; (seen & (exclusive ? HELD : EXCLUSIVE)) == 0; seen = state) {
            if (STATE.compareAndSet(this, seen, seen + (exclusive ? EXCLUSIVE : 1))) {
                return true;
            }
        }
        return false;
    }

    private void acquireSlowly(ThreadProc proc, boolean exclusive) {
        while (true) {
            for (int spins = 0; spins < SPINS_BEFORE_SLEEP; spins++) {
                if (tryAcquire(exclusive)) {
                    return;
                }
                Thread.onSpinWait();
            }
            if (enqueueIfHeld(proc, exclusive)) {
                proc.awaitLatchRelease(kind.waitEvent());
            }
        }
    }

    /** The flag goes up in the same step that sees a holder, so that holder's release cannot miss it. */
    private synchronized boolean enqueueIfHeld(ThreadProc proc, boolean exclusive) {
        int seen = state;
        if ((seen & (exclusive ? HELD : EXCLUSIVE)) == 0 || !STATE.compareAndSet(this, seen, seen | HAS_SLEEPERS)) {
            return false;
        }
        proc.joinedLatchQueue(exclusive);
        if (tail == null) {
            head = proc;
        } else {
            tail.nextInLatchQueue = proc;
        }
        tail = proc;
        return true;
    }

    private void release(int hold) {
        if (!elided && (int) STATE.getAndAdd(this, -hold) - hold == HAS_SLEEPERS) {
            ThreadProc sleeper = dequeueNextToRun();
            while (sleeper != null) {
                ThreadProc next = sleeper.nextInLatchQueue; // Once awake, it may join another queue.
                sleeper.leftLatchQueue();
                sleeper = next;
            }
        }
    }

    /** Detaches the first sleeper, and with a shared one the shared ones right behind it. */
    private synchronized @Nullable ThreadProc dequeueNextToRun() {
        ThreadProc first = head;
        if (first == null) {
            return null;
        }
        ThreadProc last = first;
        while (!first.wantsExclusive && last.nextInLatchQueue != null && !last.nextInLatchQueue.wantsExclusive) {
            last = last.nextInLatchQueue;
        }
        head = last.nextInLatchQueue;
        last.nextInLatchQueue = null;
        if (head == null) {
            tail = null;
            STATE.getAndBitwiseAnd(this, ~HAS_SLEEPERS);
        }
        return first;
    }

    private static VarHandle stateHandle() {
        try {
            return MethodHandles.lookup().findVarHandle(ThreadLatch.class, "state", int.class);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(e.getMessage(), e);
        }
    }
}
