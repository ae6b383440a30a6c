package io.tuplock.internal.lmgr;

import io.tuplock.internal.error.ErrorFields;
import io.tuplock.internal.table.Interrupts;
import io.tuplock.model.SqlState;
import io.tuplock.model.TuplockException;
import io.tuplock.variant.Contender;
import io.tuplock.variant.Policies;
import io.tuplock.variant.Waiting;
import java.util.concurrent.atomic.AtomicLong;

/**
 * The identity of one backend's transaction, which is its own affair, and its age, which is kept only on request.
 *
 * <p>Only that backend writes the plain fields, and before it takes a lock, so whoever meets it under a partition's latch
 * finds them whole. A session lock outlasts transactions, and a mixture of two would only mislead a policy.
 */
public final class Standing {
    private record View(Standing of, long id, long rank, long began, int retries, long priority) implements Contender {
        @Override
        public int pid() {
            return of.locker.pid;
        }

        @Override
        public boolean isOlderThan(Contender other) {
            requireAges();
            return rank < ((View) other).rank;
        }

        @Override
        public long beganNanos() {
            requireAges();
            return began;
        }

        private void requireAges() {
            if (!of.keepsAges) {
                throw new IllegalStateException(
                        "ages are kept only on request: add withAges() to the variant's policies");
            }
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof View view && id == view.id;
        }

        @Override
        public int hashCode() {
            return Long.hashCode(id);
        }

        @Override
        public String toString() {
            return "transaction " + (id & SERIAL_MASK) + " of process " + pid();
        }
    }

    /** An id has its backend's pid above a count of that backend's transactions. */
    private static final int SERIAL_BITS = 36;

    private static final long SERIAL_MASK = (1L << SERIAL_BITS) - 1;

    private final LockManager manager;
    private final Locker locker;
    private final Interrupts interrupts;

    /** The latest transaction that another has asked to abort. A request that comes too late names an earlier one. */
    private final AtomicLong wounded = new AtomicLong();

    private boolean keepsAges;
    private boolean isWatched;
    private long id;
    /** The place of its first try in the order of beginning. */
    private long rank;

    private long beganNanos;
    private int retries;
    private long priority;
    private boolean willRetry;

    Standing(LockManager manager, Locker locker, Interrupts interrupts) {
        this.manager = manager;
        this.locker = locker;
        this.interrupts = interrupts;
        id = (long) locker.pid << SERIAL_BITS;
    }

    void follow(Policies policies) {
        keepsAges = policies.keepsAges();
        isWatched = policies.waiting() != Waiting.POSTGRES || policies.keepsWaitsFor();
    }

    public void begin() {
        if (keepsAges && !willRetry) {
            beganNanos = locker.proc.nanoTime();
            rank = manager.nextRank(locker.proc);
        } else if (isWatched && locker.holdsAnyLock()) {
            manager.contenders.beforeWrite(locker.proc); // Those who wait for a session lock can see this change.
        }
        id++;
        retries = willRetry ? retries + 1 : 0;
        priority = 0;
        willRetry = false;
    }

    /** Says whether the next transaction is to count as another try of this one. */
    public void expectRetry(boolean expected) {
        willRetry = expected;
    }

    public void setPriority(long priority) {
        manager.contenders.beforeWrite(locker.proc);
        this.priority = priority;
    }

    public Contender contender() {
        return new View(this, id, rank, beganNanos, retries, priority);
    }

    public boolean isWounded() {
        return wounded.get() == id;
    }

    /** It throws for the rest of the transaction, so that rolling back to a savepoint does not keep the earlier locks. */
    public void failIfWounded() {
        if (isWounded()) {
            throw conflict("Another transaction, which waits for this one, has had it aborted.");
        }
    }

    void wound(Contender victim) {
        View view = (View) victim;
        view.of.wounded.accumulateAndGet(view.id, Math::max);
        view.of.interrupts.alert(locker.proc);
    }

    static TuplockException conflict(String detail) {
        return ErrorFields.withDetail(
                new TuplockException(
                        SqlState.SERIALIZATION_FAILURE, "could not serialize access due to a lock conflict"),
                detail);
    }
}
