package io.tuplock.variant;

import java.util.List;
import java.util.concurrent.TimeUnit;

/**
 * This backend's request, which is in a lock's queue, and what the backend can do about it.
 *
 * <p>The deadlock check, the timeouts and cancels all work during a spin or a sleep, which then throws {@link
 * io.tuplock.model.TuplockException}. That ends the wait, even if the policy catches it.
 */
public interface LockWait extends LockRequest {
    /** This backend's state, counters and clock. Its locks may not be used, since a backend waits for one at a time. */
    VariantRuntime runtime();

    /** Those who hold a mode that conflicts, and then those who ask for one further ahead. Empty once it is granted. */
    List<Contender> blockers();

    /** Polls for up to this much of its own processor time, keeping its core. Returns whether the lock has been granted. */
    boolean spin(long time, TimeUnit unit);

    /** Sleeps for up to this long. Returns whether the lock has been granted. */
    boolean sleep(long time, TimeUnit unit);

    /** Sleeps until the lock is granted. */
    void sleep();

    /** Leaves the queue and fails the statement, by throwing 40001. See {@link Variant#abortsTransactions}. */
    void giveUp();

    /**
     * Makes another transaction fail with 40001: at once if it waits for a lock, and otherwise at its next row or
     * statement. One that has only its commit left still commits. See {@link Variant#abortsTransactions}.
     */
    void abort(Contender victim);
}
