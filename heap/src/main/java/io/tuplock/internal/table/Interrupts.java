package io.tuplock.internal.table;

import io.tuplock.internal.runtime.Proc;
import io.tuplock.internal.runtime.SharedState;
import io.tuplock.internal.runtime.WaitEvent;
import io.tuplock.model.SqlState;
import io.tuplock.model.TuplockException;

/** The reasons for which a backend gives up a statement. Each page and row of a scan, and each sleep, looks at them. */
public final class Interrupts {
    private final Proc proc;
    private final SharedState flags;
    private volatile boolean cancelRequested;
    private volatile boolean terminated;
    private volatile boolean alerted;
    private boolean announcesChecks;
    private Runnable alertCheck = () -> {};
    private long statementDeadline = Proc.NO_DEADLINE;

    Interrupts(Proc proc, SharedState flags) {
        this.proc = proc;
        this.flags = flags;
    }

    /** Forgets a cancel that came while idle. It is called as a request arrives, which may hold many statements. */
    public void forgetCancel() {
        if (cancelRequested) {
            cancelRequested = false;
        }
    }

    /** Starts the statement's clock. A timeout of 0 means none. */
    public void startStatement(long timeoutNanos) {
        statementDeadline = timeoutNanos == 0 ? Proc.NO_DEADLINE : proc.nanoTime() + timeoutNanos;
    }

    public void endStatement() {
        statementDeadline = Proc.NO_DEADLINE;
    }

    public long statementDeadline() {
        return statementDeadline;
    }

    /** Cancels the statement that is running, if any. Any thread may call it. */
    public void cancel() {
        flags.beforeWrite(proc);
        cancelRequested = true;
        proc.wake();
    }

    /** Makes this and every later statement fail. Any thread may call it. */
    public void terminate() {
        flags.beforeWrite(proc);
        terminated = true;
        proc.wake();
    }

    /** Sets what {@link #check} runs after an {@link #alert}. It runs at each check for as long as it throws. */
    public void onAlert(Runnable check) {
        alertCheck = check;
    }

    /** Makes each {@link #check} a point at which the search may let another backend raise an alert. */
    public void announceChecks() {
        announcesChecks = true;
    }

    /** Says that a variant may have a reason to fail this backend's statement. Any backend may call it. */
    public void alert(Proc caller) {
        flags.beforeWrite(caller);
        alerted = true;
        proc.wake();
    }

    /** Parks until woken or the deadline, or until there is something for {@link #check} to throw. */
    public void park(WaitEvent event, long deadlineNanos) {
        if (mayWait() && !proc.park(event, Math.min(deadlineNanos, statementDeadline))) {
            cancelRequested = true;
        }
    }

    /** As {@link #park}, but keeps its core, for up to {@code nanos} of processor time. Returns how much is left. */
    public long spin(WaitEvent event, long nanos, long deadlineNanos) {
        long left = mayWait() ? proc.spin(event, nanos, Math.min(deadlineNanos, statementDeadline)) : nanos;
        if (left == Proc.INTERRUPTED) {
            cancelRequested = true;
            return 0;
        }
        return left;
    }

    /** Mirrors CHECK_FOR_INTERRUPTS. */
    public void check() {
        if (announcesChecks) {
            flags.beforeRead(proc);
        }
        if (terminated) {
            throw new TuplockException(SqlState.ADMIN_SHUTDOWN, "terminating connection due to administrator command");
        }
        if (cancelRequested) {
            cancelRequested = false;
            throw new TuplockException(SqlState.QUERY_CANCELED, "canceling statement due to user request");
        }
        if (statementDeadline != Proc.NO_DEADLINE && proc.nanoTime() >= statementDeadline) {
            throw new TuplockException(SqlState.QUERY_CANCELED, "canceling statement due to statement timeout");
        }
        if (alerted) {
            alerted = false;
            try {
                alertCheck.run();
            } catch (RuntimeException e) {
                alerted = true;
                throw e;
            }
        }
    }

    private boolean mayWait() {
        flags.beforeRead(proc);
        return !cancelRequested && !terminated && !alerted;
    }
}
