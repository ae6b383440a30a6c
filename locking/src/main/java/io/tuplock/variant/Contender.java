package io.tuplock.variant;

/**
 * One transaction, as it was when a policy asked for it. Two are equal if they have the same {@link #id}. Immutable.
 *
 * <p>A transaction that follows one which failed with 40001 or 40P01, in the same session, is taken to be its retry. A
 * retry has an id of its own, but keeps the age of the first try, so that it becomes the oldest in the end.
 */
public interface Contender {
    /** Tells it from the database's other transactions, and says nothing of its age. It is no xid: readers have one too. */
    long id();

    /** The process id of its backend, as in pg_locks. */
    int pid();

    /**
     * Whether its first try began before the other's. Of two running transactions, exactly one is the older.
     *
     * @throws IllegalStateException without {@link Policies#withAges}
     */
    boolean isOlderThan(Contender other);

    /**
     * When its first try began, on the clock of {@link VariantRuntime#nanoTime}.
     *
     * @throws IllegalStateException without {@link Policies#withAges}
     */
    long beganNanos();

    /** How many tries came before this one. */
    int retries();

    /** What {@link VariantRuntime#setPriority} last set in this try, or 0. */
    long priority();
}
