package io.tuplock.internal.lmgr;

import io.tuplock.internal.runtime.Proc;
import io.tuplock.internal.table.Interrupts;
import io.tuplock.model.LockMode;
import io.tuplock.model.SqlState;
import io.tuplock.model.TuplockException;
import io.tuplock.variant.Contender;
import io.tuplock.variant.LockWait;
import io.tuplock.variant.VariantRuntime;
import io.tuplock.variant.Waiting;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * One backend's wait in a lock queue, with its three timers. Mirrors ProcSleep. The variant's {@link Waiting} chooses how
 * the time is spent, and the timers run whatever it chooses.
 */
final class LockSleep implements LockWait {
    private final LockManager manager;
    private final Locker locker;
    private final Interrupts interrupts;
    private final Timeouts timeouts;
    private Waiting waiting = Waiting.POSTGRES;
    private long rowWaitNanos;

    // The wait in progress.
    private @Nullable ProcLock claim;
    private long checkAt;
    private long giveUpAt;
    /** Whether the policy has put a limit on the present spin or sleep, and on how many so far. */
    private boolean timed;

    private int timedWaits;
    /** Whether a wake-up has shown the grant. Looking only then keeps every look in sight of the search. */
    private boolean granted;
    /** What has ended it. The request has left the queue by then, which must not be mistaken for a grant. */
    private @Nullable TuplockException failure;

    LockSleep(LockManager manager, Locker locker, Interrupts interrupts, Timeouts timeouts) {
        this.manager = manager;
        this.locker = locker;
        this.interrupts = interrupts;
        this.timeouts = timeouts;
    }

    void follow(Waiting waiting) {
        this.waiting = waiting;
    }

    long rowWaitNanos() {
        return rowWaitNanos;
    }

    int timedWait() {
        return timed ? timedWaits : 0;
    }

    /** Entry: the claim is queued. On a throw it has left the queue, and holds no grant that raced with the error. */
    void untilGranted(ProcLock queued, Runnable beforeSleep) {
        assert claim == null : "waiting for two locks at once";
        claim = queued;
        failure = null;
        granted = false;
        timedWaits = 0;
        long began = locker.proc.nanoTime();
        checkAt = began + timeouts.deadlockNanos;
        giveUpAt = timeouts.lockNanos == 0 ? Proc.NO_DEADLINE : began + timeouts.lockNanos;
        try {
            beforeSleep.run();
            if (waiting == Waiting.POSTGRES || !isGrantedUnderPolicy()) {
                sleepUntil(queued, Proc.NO_DEADLINE);
            }
        } catch (RuntimeException | AssertionError | LinkageError | StackOverflowError e) {
            leaveQueue(queued);
            addWait(queued, began);
            throw e;
        } finally {
            claim = null;
            timed = false;
        }
        addWait(queued, began);
    }

    @Override
    public VariantRuntime runtime() {
        return locker.calls();
    }

    @Override
    public String lockType() {
        return claim().lockType();
    }

    @Override
    public boolean isForRow() {
        return claim().isForRow();
    }

    @Override
    public LockMode mode() {
        return claim().mode();
    }

    @Override
    public Contender transaction() {
        return claim().transaction();
    }

    @Override
    public List<Contender> blockers() {
        ProcLock queued = claim();
        manager.contenders.beforeRead(locker.proc);
        return manager.partitionOf(queued).blockers(locker.proc, queued);
    }

    @Override
    public boolean spin(long time, TimeUnit unit) {
        ProcLock queued = claim();
        long left = Math.max(0, unit.toNanos(time));
        beginWait(left != Long.MAX_VALUE);
        while (!granted) {
            left = interrupts.spin(queued.kind.waitEvent, left, Math.min(checkAt, giveUpAt));
            lookForGrant(queued);
            if (left == 0) {
                break;
            }
        }
        return granted;
    }

    @Override
    public boolean sleep(long time, TimeUnit unit) {
        ProcLock queued = claim();
        long now = locker.proc.nanoTime();
        sleepUntil(queued, now + Math.min(Math.max(0, unit.toNanos(time)), Proc.NO_DEADLINE - now));
        return granted;
    }

    @Override
    public void sleep() {
        sleepUntil(claim(), Proc.NO_DEADLINE);
    }

    @Override
    public void giveUp() {
        ProcLock queued = claim();
        throw fail(
                queued,
                Standing.conflict("The variant gave up waiting for " + queued.awaitedMode.label() + " on "
                        + queued.describe() + "."));
    }

    @Override
    public void abort(Contender victim) {
        claim();
        locker.standing.wound(victim);
    }

    /** The request, for a policy that may take a step on it now. */
    private ProcLock claim() {
        locker.calls().requireNoLatch();
        if (claim == null) {
            throw new IllegalStateException("a policy may use a wait only inside the call that it was passed to");
        }
        if (failure != null) {
            throw failure;
        }
        return claim;
    }

    private boolean isGrantedUnderPolicy() {
        int entered = locker.calls().enterPolicy(false);
        try {
            waiting.await(this);
            claim();
            return granted;
        } finally {
            locker.calls().leavePolicy(entered);
        }
    }

    private void beginWait(boolean withLimit) {
        timed = withLimit;
        timedWaits += withLimit ? 1 : 0;
    }

    private void sleepUntil(ProcLock queued, long deadline) {
        beginWait(deadline != Proc.NO_DEADLINE);
        while (!granted) {
            interrupts.park(queued.kind.waitEvent, Math.min(deadline, Math.min(checkAt, giveUpAt)));
            lookForGrant(queued);
            if (timed && !granted && locker.proc.nanoTime() >= deadline) {
                break;
            }
        }
    }

    private void lookForGrant(ProcLock queued) {
        granted = locker.awaited == null;
        if (!granted) {
            fireTimer(queued, locker.proc.nanoTime());
        }
    }

    /** A late wake-up may find several timers due. The one that was due first decides. */
    private void fireTimer(ProcLock queued, long now) {
        long due = Math.min(now, interrupts.statementDeadline());
        if (checkAt <= Math.min(due, giveUpAt)) {
            checkAt = Proc.NO_DEADLINE;
            checkForDeadlock(queued);
        } else if (giveUpAt <= due) {
            throw fail(
                    queued,
                    new TuplockException(SqlState.LOCK_NOT_AVAILABLE, "canceling statement due to lock timeout"));
        } else {
            try {
                interrupts.check();
            } catch (TuplockException e) {
                throw fail(queued, e);
            }
        }
    }

    /** The victim leaves the queue before the table is unlatched, so that no second member of the cycle fails too. */
    private void checkForDeadlock(ProcLock queued) {
        Optional<String> cycle = manager.withAllPartitions(locker.proc, () -> {
            queued.isPastItsCheck = true;
            locker.granter.serveAllInOrder();
            Optional<String> found = DeadlockDetector.check(locker);
            found.ifPresent(unused -> manager.partitionOf(queued).withdrawLatched(queued, queued.awaitedMode));
            return found;
        });
        locker.granter.wakeDeferred();
        if (cycle.isPresent()) {
            failure = DeadlockDetector.error(cycle.get());
            throw failure;
        }
    }

    private TuplockException fail(ProcLock queued, TuplockException error) {
        leaveQueue(queued);
        failure = error;
        return error;
    }

    private void leaveQueue(ProcLock queued) {
        if (failure == null) {
            manager.partitionOf(queued).withdraw(locker.proc, queued, queued.awaitedMode);
        }
    }

    private void addWait(ProcLock queued, long began) {
        if (queued.isForRow()) {
            rowWaitNanos += locker.proc.nanoTime() - began;
        }
    }
}
