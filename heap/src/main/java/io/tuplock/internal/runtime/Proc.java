package io.tuplock.internal.runtime;

import java.util.random.RandomGenerator;

/** One backend as the runtime sees it, like PGPROC. Only {@link #wake} may be called by other backends. */
public interface Proc {
    long NO_DEADLINE = Long.MAX_VALUE;

    /** What {@link #spin} returns if the thread was interrupted, which callers treat as a cancel. */
    long INTERRUPTED = -1;

    String name();

    /** Nanoseconds since the runtime began, on this backend's clock. */
    long nanoTime();

    /** This backend's own generator, seeded by the runtime. */
    RandomGenerator random();

    /** Accounts for work just done. It never lets another backend run. */
    void charge(Step step, int times);

    default void charge(Step step) {
        charge(step, 1);
    }

    /** Accounts for a step of a variant's own. Cost profiles price it as {@code variant.NAME}; if not, it is free. */
    default void charge(String variantStep, int times) {}

    /** Announces that a statement has its snapshot. Only a model cares, for what a connection's first one costs. */
    default void beforeExecutor() {}

    /** Announces the end of a transaction that has an xid. Only a model of caches cares. */
    default void beforeEndOfXid() {}

    /**
     * Sleeps until {@link #wake} or the deadline, like WaitLatch. A wake that came first is kept for the next park, so
     * callers test their condition in a loop.
     *
     * @return false if the thread was interrupted, which callers treat as a cancel
     */
    boolean park(WaitEvent event, long deadlineNanos);

    /**
     * As {@link #park}, but polls, and keeps its core, for up to {@code nanos} of this backend's own processor time.
     * Where work takes no time, it is a park of that length.
     *
     * @return how much of that time is left, or {@link #INTERRUPTED}
     */
    default long spin(WaitEvent event, long nanos, long deadlineNanos) {
        long start = nanoTime();
        boolean uninterrupted = park(event, start + Math.min(nanos, deadlineNanos - start));
        return uninterrupted ? Math.max(0, nanos - (nanoTime() - start)) : INTERRUPTED;
    }

    /** Uses this much processor time on purpose. */
    default void work(long nanos) {}

    /** Ends this backend's park, like SetLatch. What the waker wrote before is visible to the sleeper after. */
    void wake();

    /** Says that this backend holds no snapshot, pin or xid: a good moment to lose its core. */
    default void betweenTransactions(Occupancy engine) {}

    /** Lets time pass, whatever wakes arrive. An interrupted thread returns early. */
    default void sleep(WaitEvent event, long nanos) {
        long deadline = nanoTime() + nanos;
        boolean uninterrupted = true;
        while (uninterrupted && nanoTime() < deadline) {
            uninterrupted = park(event, deadline);
        }
    }
}
