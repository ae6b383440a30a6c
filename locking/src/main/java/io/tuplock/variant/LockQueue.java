package io.tuplock.variant;

import java.util.List;
import java.util.Map;

/** The queue of one heavyweight lock, under its partition's latch. Valid only during the call that it is passed to. */
public interface LockQueue {
    /** The state, counters and clock of the backend that let go. Its locks may not be used. */
    VariantRuntime runtime();

    /** The requests that still wait, front first. The list is a copy, which the policy may sort. */
    List<LockRequest> waiters();

    /**
     * Who blocks whom in the whole database: each waiting transaction, with the holders that keep it out. Other queues
     * are not latched, so it may be slightly out of date. It has cycles where there is a deadlock.
     *
     * @throws IllegalStateException without {@link Policies#withWaitsFor}
     */
    Map<Contender, List<Contender>> waitsFor();

    /**
     * Grants a request, wherever it stands, and wakes its backend. Returns false, and does nothing, if its mode
     * conflicts with a holder's or it no longer waits here.
     */
    boolean grant(LockRequest waiter);

    /** Grants, front first, each request that conflicts neither with a holder nor with one that waits ahead of it. */
    void grantInOrder();
}
