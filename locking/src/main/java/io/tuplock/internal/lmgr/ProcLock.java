package io.tuplock.internal.lmgr;

import io.tuplock.model.LockMode;
import io.tuplock.variant.Contender;
import io.tuplock.variant.LockRequest;
import org.jspecify.annotations.Nullable;

/** One backend's claim on one object: PostgreSQL's LOCALLOCK and PROCLOCK in one. */
final class ProcLock extends Tagged<ProcLock> implements LockRequest {
    final Locker locker;

    // Private to the locker.
    int transactionModes;
    int sessionModes;
    final int[] sessionCounts = new int[Modes.COUNT];

    /** Guarded by the locker's fast-path latch. */
    int fastPathModes;

    // Guarded by the object's partition latch.
    @Nullable
    Lock lock;

    /** Whether this request has had its one check for deadlocks. Guarded by the partition's latch. */
    boolean isPastItsCheck;

    int grantedModes;
    LockMode awaitedMode = LockMode.ACCESS_SHARE;

    ProcLock(Locker locker) {
        this.locker = locker;
    }

    /** What the locker holds, wherever that is recorded. */
    int ownedModes() {
        return transactionModes | sessionModes;
    }

    /** Whether this claim holds a mode that conflicts with another's request. */
    boolean keepsOut(ProcLock waiter) {
        return this != waiter && Modes.conflict(waiter.awaitedMode, grantedModes);
    }

    @Override
    public String lockType() {
        return kind.label();
    }

    @Override
    public boolean isForRow() {
        return kind.isForRow();
    }

    @Override
    public LockMode mode() {
        return awaitedMode;
    }

    @Override
    public Contender transaction() {
        return locker.standing.contender();
    }
}
