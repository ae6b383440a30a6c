package io.tuplock.internal.lmgr;

import io.tuplock.internal.runtime.Latch;
import io.tuplock.internal.runtime.Proc;
import io.tuplock.model.LockMode;
import java.util.ArrayList;
import java.util.List;

/**
 * One backend's weak table locks, kept out of the shared table that every statement would otherwise fight over.
 *
 * <p>A strong locker first raises a count and then moves every backend's entry for its table into the shared table. A
 * weak locker reads the count under its own latch, so either it sees the count or the strong locker sees its entry.
 */
final class FastPath {
    /** As many as PostgreSQL 18 has by default. */
    private static final int SLOTS = 64;

    final Latch latch;
    final List<ProcLock> claims = new ArrayList<>();

    FastPath(Latch latch) {
        this.latch = latch;
    }

    static boolean isWeak(LockKind kind, LockMode mode) {
        return kind == LockKind.RELATION && mode.compareTo(LockMode.SHARE_UPDATE_EXCLUSIVE) < 0;
    }

    static boolean isStrong(LockKind kind, LockMode mode) {
        return kind == LockKind.RELATION && mode.compareTo(LockMode.SHARE_UPDATE_EXCLUSIVE) > 0;
    }

    boolean tryAcquire(Proc proc, LockManager manager, ProcLock claim, LockMode mode) {
        latch.acquireExclusive(proc);
        boolean granted = (claim.fastPathModes != 0 || claims.size() < SLOTS) && !manager.hasStrongLocks(proc, claim);
        if (granted) {
            if (claim.fastPathModes == 0) {
                claims.add(claim);
            }
            claim.fastPathModes |= Modes.bit(mode);
        }
        latch.releaseExclusive(proc);
        return granted;
    }

    /** Returns false if the mode is in the shared table. */
    boolean tryRelease(Proc proc, ProcLock claim, LockMode mode) {
        latch.acquireExclusive(proc);
        boolean here = (claim.fastPathModes & Modes.bit(mode)) != 0;
        claim.fastPathModes &= ~Modes.bit(mode);
        if (here && claim.fastPathModes == 0) {
            claims.remove(claims.lastIndexOf(claim));
        }
        latch.releaseExclusive(proc);
        return here;
    }

    /** Run by the strong locker. */
    void transfer(Proc strongLocker, int tableId, LockPartition partition) {
        latch.acquireExclusive(strongLocker);
        for (int i = 0; i < claims.size(); i++) {
            if (claims.get(i).space == tableId) {
                ProcLock claim = claims.remove(i);
                partition.adopt(strongLocker, claim, claim.fastPathModes);
                claim.fastPathModes = 0;
                break;
            }
        }
        latch.releaseExclusive(strongLocker);
    }
}
