package io.tuplock.internal.lmgr;

import io.tuplock.internal.runtime.Proc;
import io.tuplock.internal.runtime.Step;
import io.tuplock.internal.table.Interrupts;
import io.tuplock.model.LockMode;
import io.tuplock.variant.Policies;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One backend's heavyweight locks. Each has an owner: a transaction nesting level, from 0, or the {@link #SESSION}.
 * Session locks are counted. A transaction holds a mode once, at the outermost level that asked for it.
 */
public final class Locker {
    public static final int SESSION = -1;

    final Proc proc;
    final int pid;
    final FastPath fastPath;
    final Granter granter;
    final Standing standing;

    /** The claim that is in a queue. Written under that lock's partition latch, and read by the sleeper without. */
    volatile @Nullable ProcLock awaited;

    /** The holders that keep that claim out. It is kept up only for {@link Policies#withWaitsFor}. */
    volatile List<Locker> blockers = List.of();

    private final LockManager manager;
    private final LockSleep sleep;
    private final TagTable<ProcLock> claims = new TagTable<>(() -> new ProcLock(this));

    // The transaction's locks in the order taken, as parallel arrays.
    private ProcLock[] heldClaims = new ProcLock[8];
    private LockMode[] heldModes = new LockMode[8];
    private int[] heldLevels = new int[8];
    private int heldCount;

    private @Nullable PolicyCalls calls;
    private Consumer<RuntimeException> failedWait = cause -> {};

    Locker(LockManager manager, Proc proc, int pid, FastPath fastPath, Interrupts interrupts, Timeouts timeouts) {
        this.manager = manager;
        this.proc = proc;
        this.pid = pid;
        this.fastPath = fastPath;
        this.sleep = new LockSleep(manager, this, interrupts, timeouts);
        this.granter = new Granter(manager, this);
        this.standing = new Standing(manager, this, interrupts);
    }

    /** From now on it waits, grants and wakes as these policies say, which it calls through {@code calls}. */
    public void follow(Policies policies, PolicyCalls calls) {
        this.calls = calls;
        sleep.follow(policies.waiting());
        granter.follow(policies);
        standing.follow(policies);
    }

    public Standing standing() {
        return standing;
    }

    /** How long it has been queued for rows in all: on tuple locks, on xids and on a variant's own locks. */
    public long rowWaitNanos() {
        return sleep.rowWaitNanos();
    }

    /** Which of a policy's waits with a time limit it is in, from 1 for each request, or 0 if it is in none. */
    public int timedWait() {
        return sleep.timedWait();
    }

    public boolean acquire(LockKind kind, int space, long key, LockMode mode, int owner, boolean mayWait) {
        return acquire(kind, space, key, mode, owner, mayWait, () -> {});
    }

    /**
     * Mirrors LockAcquire. {@code beforeSleep} runs if the request has to queue.
     *
     * @return false if it would have to wait and may not
     * @throws io.tuplock.model.TuplockException on a deadlock, a timeout or a cancel, having left the queue
     */
    public boolean acquire(
            LockKind kind, int space, long key, LockMode mode, int owner, boolean mayWait, Runnable beforeSleep) {
        ProcLock claim = claims.findOrAdd(kind, space, key, Tagged.hash(kind, space, key));
        boolean granted = (claim.ownedModes() & Modes.bit(mode)) != 0;
        try {
            granted = granted || acquireNew(claim, mode, mayWait, beforeSleep);
        } catch (RuntimeException e) {
            failedWait.accept(e);
            throw e;
        } finally {
            if (granted) {
                record(claim, mode, owner);
            } else {
                forget(claim, mode);
            }
        }
        return granted;
    }

    /**
     * Takes the weak lock that a statement has on each index of its table. Nobody conflicts with it, since the table's
     * lock comes first. So it only uses up a slot of the fast path, or else goes through the shared table.
     */
    public void lockIndex(int indexId, int owner) {
        if (!fastPath.takeSlotForIndex(indexId)) {
            acquire(LockKind.INDEX, indexId, 0, LockMode.ACCESS_SHARE, owner, true);
        }
    }

    /** Releases a transaction's lock early, and says whether it was held. */
    public boolean release(LockKind kind, int space, long key, LockMode mode) {
        for (int i = heldCount - 1; i >= 0; i--) {
            ProcLock claim = heldClaims[i];
            if (claim.key == key && claim.space == space && claim.kind == kind && heldModes[i] == mode) {
                releaseHeld(i);
                return true;
            }
        }
        return false;
    }

    /** Undoes one acquisition by the session, and says whether there was one. */
    public boolean releaseSessionLock(LockKind kind, int space, long key, LockMode mode) {
        ProcLock claim = claims.find(kind, space, key, Tagged.hash(kind, space, key));
        if (claim == null || claim.sessionCounts[mode.ordinal()] == 0) {
            return false;
        }
        if (--claim.sessionCounts[mode.ordinal()] == 0) {
            claim.sessionModes &= ~Modes.bit(mode);
            releaseIfUnowned(claim, mode);
        }
        return true;
    }

    public void releaseSessionLocks() {
        for (ProcLock claim : claims.entries()) {
            for (int set = claim.sessionModes; set != 0; set &= set - 1) {
                claim.sessionCounts[Modes.first(set).ordinal()] = 1;
                releaseSessionLock(claim.kind, claim.space, claim.key, Modes.first(set));
            }
        }
    }

    /** Releases the locks of this level and all deeper ones, newest first. A variant's own go last, so as to delay none. */
    public void releaseFrom(int level) {
        if (level == 0) {
            fastPath.releaseIndexes();
        }
        for (int i = heldCount - 1; i >= 0; i--) {
            if (heldLevels[i] >= level && heldClaims[i].kind != LockKind.VARIANT) {
                releaseHeld(i);
            }
        }
        for (int i = heldCount - 1; i >= 0; i--) {
            if (heldLevels[i] >= level) {
                releaseHeld(i);
            }
        }
    }

    /** Hands a subtransaction's locks to its parent. */
    public void passToParent(int level) {
        for (int i = 0; i < heldCount; i++) {
            heldLevels[i] = Math.min(heldLevels[i], level - 1);
        }
    }

    /** How many locks of one kind the transaction holds. */
    public int heldCount(LockKind kind) {
        int count = 0;
        for (int i = 0; i < heldCount; i++) {
            count += heldClaims[i].kind == kind ? 1 : 0;
        }
        return count;
    }

    /** Has the listener told of each error that ends a request. */
    public void onFailedWait(Consumer<RuntimeException> listener) {
        failedWait = listener;
    }

    /** Whether this backend is queued for a lock. Any thread may ask. */
    public boolean isWaiting() {
        return awaited != null;
    }

    /** The kind of lock that it has queued for, if any. */
    public @Nullable LockKind awaitedKind() {
        ProcLock claim = awaited;
        return claim == null ? null : claim.kind;
    }

    public void close() {
        releaseFrom(0);
        releaseSessionLocks();
        manager.remove(this);
    }

    boolean holdsAnyLock() {
        return !claims.isEmpty();
    }

    PolicyCalls calls() {
        return Objects.requireNonNull(calls);
    }

    private boolean acquireNew(ProcLock claim, LockMode mode, boolean mayWait, Runnable beforeSleep) {
        if (FastPath.isStrong(claim.kind, mode)) {
            manager.beginStrongLock(proc, claim);
        } else if (FastPath.isWeak(claim.kind, mode) && fastPath.tryAcquire(proc, manager, claim, mode)) {
            proc.charge(Step.TABLE_LOCK_FAST_PATH);
            return true;
        }
        proc.charge(Step.HEAVYWEIGHT_LOCK);
        Lock.Answer answer = manager.partitionOf(claim).request(proc, claim, mode, mayWait);
        if (answer == Lock.Answer.QUEUED) {
            sleep.untilGranted(claim, beforeSleep);
        }
        return answer != Lock.Answer.REFUSED;
    }

    private void record(ProcLock claim, LockMode mode, int owner) {
        if (owner == SESSION) {
            claim.sessionModes |= Modes.bit(mode);
            claim.sessionCounts[mode.ordinal()]++;
        } else if ((claim.transactionModes & Modes.bit(mode)) == 0) {
            claim.transactionModes |= Modes.bit(mode);
            if (heldCount == heldClaims.length) {
                heldClaims = Arrays.copyOf(heldClaims, 2 * heldCount);
                heldModes = Arrays.copyOf(heldModes, 2 * heldCount);
                heldLevels = Arrays.copyOf(heldLevels, 2 * heldCount);
            }
            heldClaims[heldCount] = claim;
            heldModes[heldCount] = mode;
            heldLevels[heldCount++] = owner;
        }
    }

    private void releaseHeld(int index) {
        ProcLock claim = heldClaims[index];
        LockMode mode = heldModes[index];
        heldCount--;
        for (int i = index; i < heldCount; i++) {
            heldClaims[i] = heldClaims[i + 1];
            heldModes[i] = heldModes[i + 1];
            heldLevels[i] = heldLevels[i + 1];
        }
        claim.transactionModes &= ~Modes.bit(mode);
        releaseIfUnowned(claim, mode);
    }

    private void releaseIfUnowned(ProcLock claim, LockMode mode) {
        if ((claim.ownedModes() & Modes.bit(mode)) == 0) {
            if (!FastPath.isWeak(claim.kind, mode) || !fastPath.tryRelease(proc, claim, mode)) {
                manager.partitionOf(claim).withdraw(proc, claim, mode);
            }
            forget(claim, mode);
        }
    }

    /** Tidies up after a mode that was released or never granted. */
    private void forget(ProcLock claim, LockMode mode) {
        if (FastPath.isStrong(claim.kind, mode)) {
            manager.endStrongLock(proc, claim);
        }
        if (claim.ownedModes() == 0) {
            claims.remove(claim);
        }
    }
}
