package io.tuplock.internal.threads;

import io.tuplock.internal.runtime.Latch;
import io.tuplock.internal.runtime.LatchKind;
import io.tuplock.internal.runtime.LatchQueue;
import io.tuplock.internal.runtime.Padded;
import io.tuplock.internal.runtime.Pinners;
import io.tuplock.internal.runtime.Proc;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A lightweight lock on one atomic word, which spins for a while before it sleeps in a {@link LatchQueue}. The JDK's
 * read-write locks would allocate a node for each wait.
 *
 * <p>It has a cache line to itself, like LWLockPadded. A page's pins are counted on the same line, as in BufferDesc.
 */
abstract class ThreadLatch extends Padded implements Latch, Pinners {
    private static final int EXCLUSIVE = 1 << 29;
    private static final int MUST_WAKE = 1 << 30;
    private static final int HELD = MUST_WAKE - 1;

    /** Enough to outlast a prune. A sleeper keeps its snapshot until it gets a core again, which holds back pruning. */
    private static final int SPINS_BEFORE_SLEEP = 3000;

    private static final VarHandle STATE = handleOf("state");
    private static final VarHandle PINNERS = handleOf("pinners");

    private final LatchKind kind;

    /**
     * The flags above and the number of shared holders. A release of the latch happens before the next acquisition. That
     * is all: a change is no full fence, and does not order a write before it with a read after it.
     */
    private volatile int state;

    private volatile int pinners;

    /** Guarded by this monitor. Most pages' latches are never slept on, and so have none. */
    private @Nullable LatchQueue<ThreadProc> sleepers;

    private ThreadLatch(LatchKind kind) {
        this.kind = kind;
    }

    @SuppressWarnings("unused")
    static ThreadLatch of(LatchKind kind) {
        return new ThreadLatch(kind) {
            private long q1, q2, q3, q4, q5, q6;
        };
    }

    @Override
    public void addPinners(Proc proc, int change) {
        PINNERS.getAndAdd(this, change);
    }

    @Override
    public int pinners(Proc proc) {
        return pinners;
    }

    @Override
    public int peekPinners() {
        return pinners;
    }

    @Override
    public void acquireShared(Proc proc) {
        // To read the word first would fetch its cache line twice: once to share, and once to own.
        if (!STATE.compareAndSet(this, 0, 1)) {
            acquireSlowly((ThreadProc) proc, false);
        }
    }

    @Override
    public void acquireExclusive(Proc proc) {
        if (!STATE.compareAndSet(this, 0, EXCLUSIVE)) {
            acquireSlowly((ThreadProc) proc, true);
        }
    }

    @Override
    public boolean tryAcquireExclusive(Proc proc) {
        return tryAcquire(true);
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
                beforeRetry();
            }
        }
    }

    /** The flag goes up in the same step that sees a holder, so that holder's release cannot miss it. */
    private synchronized boolean enqueueIfHeld(ThreadProc proc, boolean exclusive) {
        int seen = state;
        if ((seen & (exclusive ? HELD : EXCLUSIVE)) == 0 || !STATE.compareAndSet(this, seen, seen | MUST_WAKE)) {
            return false;
        }
        proc.joinedLatchQueue();
        if (sleepers == null) {
            sleepers = new LatchQueue<>();
        }
        sleepers.add(proc.latchPlace, exclusive);
        return true;
    }

    /** The caller goes on to hold the latch or to see a holder, so a release is sure to follow and find the flag. */
    private synchronized void beforeRetry() {
        Objects.requireNonNull(sleepers).sleeperRetries();
        if (sleepers.awaitsRelease()) {
            STATE.getAndBitwiseOr(this, MUST_WAKE);
        }
    }

    private void release(int hold) {
        int before = (int) STATE.getAndAdd(this, -hold);
        assert (before & HELD) >= hold : "a release of a " + kind + " latch that is not held so";
        if (before - hold == MUST_WAKE) {
            ThreadProc sleeper = takeThoseToWake();
            while (sleeper != null) {
                ThreadProc next = sleeper.latchPlace.nextToWake();
                sleeper.leftLatchQueue();
                sleeper = next;
            }
        }
    }

    /** Any who stay asleep are in the care of those woken, now or earlier, who raise the flag again. */
    private synchronized @Nullable ThreadProc takeThoseToWake() {
        STATE.getAndBitwiseAnd(this, ~MUST_WAKE);
        return Objects.requireNonNull(sleepers).takeThoseToWake();
    }

    private static VarHandle handleOf(String field) {
        try {
            return MethodHandles.lookup().findVarHandle(ThreadLatch.class, field, int.class);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(e.getMessage(), e);
        }
    }
}
