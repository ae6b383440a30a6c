package io.tuplock.internal.lmgr;

import io.tuplock.internal.runtime.Latch;
import io.tuplock.internal.runtime.Proc;
import io.tuplock.model.LockMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.agrona.collections.IntArrayList;

/**
 * One backend's weak table locks, kept out of the shared table that every statement would otherwise fight over.
 *
 * <p>A strong locker first raises a count and then moves every backend's entry for its table into the shared table. A
 * weak locker reads the count under its own latch, so either it sees the count or the strong locker sees its entry.
 */
final class FastPath {
    // As PostgreSQL 18 has by default. A relation's oid chooses its group, which may be full while others are not.
    private static final int GROUPS = 4;
    private static final int SLOTS_PER_GROUP = 16;

    final Latch latch;
    final List<ProcLock> claims = new ArrayList<>();

    /** The indexes that have a slot. Only this backend looks at them, since nobody locks an index strongly. */
    private final IntArrayList indexes = new IntArrayList();

    private final int[] indexesInGroup = new int[GROUPS];
    /** Changed under the latch. Read without it for an index, where a stale count only moves that lock elsewhere. */
    private final int[] tablesInGroup = new int[GROUPS];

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
        boolean granted = (claim.fastPathModes != 0 || hasSlotFor(claim.space)) && !manager.hasStrongLocks(proc, claim);
        if (granted) {
            if (claim.fastPathModes == 0) {
                claims.add(claim);
                tablesInGroup[groupOf(claim.space)]++;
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
            tablesInGroup[groupOf(claim.space)]--;
        }
        latch.releaseExclusive(proc);
        return here;
    }

    /** Returns false if the index has no slot, and its group is full. */
    boolean takeSlotForIndex(int indexId) {
        if (indexes.containsInt(indexId)) {
            return true;
        }
        boolean room = hasSlotFor(indexId);
        if (room) {
            indexes.addInt(indexId);
            indexesInGroup[groupOf(indexId)]++;
        }
        return room;
    }

    void releaseIndexes() {
        indexes.clear();
        Arrays.fill(indexesInGroup, 0);
    }

    /** Run by the strong locker. */
    void transfer(Proc strongLocker, int tableId, LockPartition partition) {
        latch.acquireExclusive(strongLocker);
        for (int i = 0; i < claims.size(); i++) {
            if (claims.get(i).space == tableId) {
                ProcLock claim = claims.remove(i);
                tablesInGroup[groupOf(tableId)]--;
                partition.adopt(strongLocker, claim, claim.fastPathModes);
                claim.fastPathModes = 0;
                break;
            }
        }
        latch.releaseExclusive(strongLocker);
    }

    private boolean hasSlotFor(int oid) {
        return tablesInGroup[groupOf(oid)] + indexesInGroup[groupOf(oid)] < SLOTS_PER_GROUP;
    }

    /** FAST_PATH_REL_GROUP comes to this for four groups. */
    private static int groupOf(int oid) {
        return oid & (GROUPS - 1);
    }
}
