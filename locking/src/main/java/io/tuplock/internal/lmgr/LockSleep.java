package io.tuplock.internal.lmgr;

import io.tuplock.internal.error.ErrorFields;
import io.tuplock.internal.runtime.Proc;
import io.tuplock.internal.table.Interrupts;
import io.tuplock.model.LockMode;
import io.tuplock.model.SqlState;
import io.tuplock.model.TuplockException;
import java.util.Optional;

/** One backend's sleep in a lock queue, with its three timers. Mirrors ProcSleep. */
final class LockSleep {
    private final LockManager manager;
    private final Locker locker;
    private final Interrupts interrupts;
    private final Timeouts timeouts;

    LockSleep(LockManager manager, Locker locker, Interrupts interrupts, Timeouts timeouts) {
        this.manager = manager;
        this.locker = locker;
        this.interrupts = interrupts;
        this.timeouts = timeouts;
    }

    /** Entry: the claim is queued. On a throw it has left the queue, and holds no grant that raced with the error. */
    void untilGranted(ProcLock claim, LockMode mode, boolean checkAtOnce, Runnable beforeSleep) {
        try {
            if (checkAtOnce) {
                checkForDeadlock(claim, mode);
            }
            beforeSleep.run();
            sleep(claim, mode);
        } catch (Deadlock e) {
            throw e.error;
        } catch (RuntimeException e) {
            manager.partitionOf(claim).withdraw(locker.proc, claim, mode);
            throw e;
        }
    }

    private void sleep(ProcLock claim, LockMode mode) throws Deadlock {
        long now = locker.proc.nanoTime();
        long checkAt = now + timeouts.deadlockNanos;
        long giveUpAt = timeouts.lockNanos == 0 ? Proc.NO_DEADLINE : now + timeouts.lockNanos;
        while (true) {
            interrupts.park(claim.kind.waitEvent, Math.min(checkAt, giveUpAt));
            if (locker.awaited == null) {
                return;
            }
            // A late wake-up may find several timers due. The one that was due first decides.
            long due = Math.min(locker.proc.nanoTime(), interrupts.statementDeadline());
            if (checkAt <= Math.min(due, giveUpAt)) {
                checkAt = Proc.NO_DEADLINE;
                checkForDeadlock(claim, mode);
            } else if (giveUpAt <= due) {
                throw new TuplockException(SqlState.LOCK_NOT_AVAILABLE, "canceling statement due to lock timeout");
            } else {
                interrupts.check();
            }
        }
    }

    /** The victim leaves the queue before the table is unlatched, so that no second member of the cycle fails too. */
    private void checkForDeadlock(ProcLock claim, LockMode mode) throws Deadlock {
        Optional<String> cycle = manager.withAllPartitions(locker.proc, () -> {
            Optional<String> found = DeadlockDetector.check(locker);
            found.ifPresent(unused -> manager.partitionOf(claim).withdrawLatched(claim, mode));
            return found;
        });
        if (cycle.isPresent()) {
            throw new Deadlock(ErrorFields.withHint(
                    ErrorFields.withDetail(
                            new TuplockException(SqlState.DEADLOCK_DETECTED, "deadlock detected"), cycle.get()),
                    "See server log for query details."));
        }
    }

    /** Sets apart the one error after which the claim has already been withdrawn. */
    private static final class Deadlock extends Exception {
        private static final long serialVersionUID = 1;

        final TuplockException error;

        Deadlock(TuplockException error) {
            super(null, null, false, false);
            this.error = error;
        }
    }
}
