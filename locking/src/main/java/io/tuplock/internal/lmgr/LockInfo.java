package io.tuplock.internal.lmgr;

import io.tuplock.model.LockMode;
import java.util.List;

/**
 * One mode held or awaited: a row of pg_locks.
 *
 * @param blockers for a request that waits, the pids of those who hold a conflicting mode or ask for one further ahead
 */
public record LockInfo(
        LockKind kind,
        int space,
        long key,
        int pid,
        LockMode mode,
        boolean granted,
        boolean fastPath,
        List<Integer> blockers) {
    /** Such as {@code ShareLock on transaction 7}. */
    public String describe() {
        return mode.label() + " on " + kind.describe(space, key);
    }
}
