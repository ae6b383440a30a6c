package io.tuplock.internal.lmgr;

import io.tuplock.model.LockMode;
import org.jspecify.annotations.Nullable;

/** One backend's claim on one object: PostgreSQL's LOCALLOCK and PROCLOCK in one. */
final class ProcLock extends Tagged<ProcLock> {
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

    int grantedModes;
    LockMode awaitedMode = LockMode.ACCESS_SHARE;

    ProcLock(Locker locker) {
        this.locker = locker;
    }

    /** What the locker holds, wherever that is recorded. */
    int ownedModes() {
        return transactionModes | sessionModes;
    }
}
