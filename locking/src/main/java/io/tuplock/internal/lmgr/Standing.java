package io.tuplock.internal.lmgr;

import io.tuplock.internal.error.ErrorFields;
import io.tuplock.internal.table.Interrupts;
import io.tuplock.model.SqlState;
import io.tuplock.model.TuplockException;
import io.tuplock.variant.Contender;
import java.util.concurrent.atomic.AtomicLong;

/**
 * The identity and age of one backend's transaction, which are kept only for a variant whose policies may ask.
 *
 * <p>Only that backend writes the plain fields, and before it takes a lock, so whoever meets it under a partition's latch
 * finds them whole. A session lock outlasts transactions, and a mixture of two would only mislead a policy.
 */
public final class Standing {
    private record View(Standing of, long id, long firstId, long beganNanos, int retries, long priority)
            implements Contender {
        @Override
        public int pid() {
            return of.locker.pid;
        }

        @Override
        public boolean isOlderThan(Contender other) {
            return firstId < ((View) other).firstId;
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
            return "transaction " + id + " of process " + pid();
        }
    }

    private final LockManager manager;
    private final Locker locker;
    private final Interrupts interrupts;

    /** The latest transaction that another has asked to abort. A request that comes too late names an earlier one. */
    private final AtomicLong wounded = new AtomicLong();

    private long id;
    private long firstId;
    private long beganNanos;
    private int retries;
    private long priority;
    private boolean willRetry;

    Standing(LockManager manager, Locker locker, Interrupts interrupts) {
        this.manager = manager;
        this.locker = locker;
        this.interrupts = interrupts;
    }

    public void begin() {
        long now = locker.proc.nanoTime();
        id = manager.nextContenderId(locker.proc);
        firstId = willRetry ? firstId : id;
        beganNanos = willRetry ? beganNanos : now;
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
        return new View(this, id, firstId, beganNanos, retries, priority);
    }

    /** It throws for the rest of the transaction, so that rolling back to a savepoint does not keep the earlier locks. */
    public void failIfWounded() {
        if (id != 0 && wounded.get() == id) {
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
