package io.tuplock.variant;

/**
 * The policy that decides who is served next, when a heavyweight lock that has waiters is released or a request for it
 * is withdrawn.
 *
 * <p>It may serve waiters out of order, and may leave some for the next release. It cannot strand them: if it serves
 * nobody, or leaves one who has waited past {@code deadlock_timeout}, the rest of the queue is served in order, and so is
 * every queue before a check for deadlocks. But the next release of a table's lock comes only when some client likes, so
 * {@code verify} fails a policy that leaves a waiter for it whom nobody keeps out.
 */
@FunctionalInterface
public interface Granting {
    /** First come, first served, and everyone at once who can be. */
    Granting POSTGRES = LockQueue::grantInOrder;

    /** Grants requests. It runs under a latch, so it must be short. */
    void grant(LockQueue queue);
}
