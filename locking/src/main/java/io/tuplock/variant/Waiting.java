package io.tuplock.variant;

/** The policy that decides whether a backend that has joined a heavyweight lock's queue spins, sleeps or aborts. */
@FunctionalInterface
public interface Waiting {
    /** Sleeps at once. */
    Waiting POSTGRES = LockWait::sleep;

    /** Called once for each request that queues. If it returns before the lock is granted, the backend sleeps. */
    void await(LockWait wait);
}
