package io.tuplock.variant;

import io.tuplock.model.LockMode;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * What one backend offers a variant beyond the steps on a row: state, waits, counters and charges. What goes through
 * here is seen by the search and priced by the simulator; mutable fields, static state, the JDK's locks and clocks are
 * not, so a variant should have none. It serves only the thread that is calling the variant, and otherwise throws
 * {@link IllegalStateException}.
 *
 * <p>The names of counters and steps have 1 to 63 letters, digits, underscores, dots and hyphens. Any other
 * throws {@link IllegalArgumentException}.
 */
public interface VariantRuntime {
    /**
     * Runs {@code action} on the database's one copy of a state, under that state's own exclusive latch. The action
     * must be short: it may count and charge, but not wait, take a step, or reach another shared state. Every policy
     * may call this, even one that runs under a latch.
     */
    <S, R extends @Nullable Object> R shared(VariantState<S> state, Function<S, R> action);

    /** This backend's own copy of a state, which lasts as long as its session. */
    <S> S local(VariantState<S> state);

    /**
     * Takes a heavyweight lock whose meaning is the variant's, queueing for it in order of arrival. The deadlock
     * detector sees the wait, and timeouts and cancels end it. The lock is held until {@link #unlock} or the end of the
     * (sub)transaction, and once however often it is asked for.
     *
     * @throws io.tuplock.model.TuplockException if the wait ends in an error, which the variant should let pass
     */
    void lock(long key, LockMode mode);

    /** As {@link #lock}, but returns false rather than wait. */
    boolean tryLock(long key, LockMode mode);

    /** Releases a lock, and says whether it was held. */
    boolean unlock(long key, LockMode mode);

    /** Adds to a counter of the variant's own. Results show it as {@code variant.NAME}. */
    void count(String counter, int amount);

    /** Accounts for work just done. A cost profile prices the step as {@code variant.NAME}; if not, it is free. */
    void charge(String step, int times);

    /** Keeps this backend's core busy for a stated time: really on threads, and as processor time in the simulator. */
    void work(long time, TimeUnit unit);

    /** This backend's clock, which is virtual in the simulator. In a spec or a search it moves only with timers. */
    long nanoTime();

    /** This backend's own generator, seeded by the run. */
    RandomGenerator random();

    /** This backend's transaction, or its last. */
    Contender transaction();

    /** Gives this transaction a number of the variant's own, which other backends' policies see. */
    void setPriority(long priority);
}
