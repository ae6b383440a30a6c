package io.tuplock.internal.lmgr;

import io.tuplock.internal.runtime.Latch;
import io.tuplock.internal.runtime.Proc;
import io.tuplock.internal.runtime.Step;
import io.tuplock.model.LockMode;
import io.tuplock.model.TuplockException;
import io.tuplock.variant.Contender;
import java.util.List;
import java.util.Objects;

/** One latch's share of the lock table. A lock exists only while somebody holds or awaits it. */
final class LockPartition {
    final Latch latch;
    final TagTable<Lock> locks = new TagTable<>(Lock::new);

    LockPartition(Latch latch) {
        this.latch = latch;
    }

    /**
     * Grants a mode, refuses it, or leaves the claim in the queue.
     *
     * @throws TuplockException 40P01, in place of answering DEADLOCK
     */
    Lock.Answer request(Proc proc, ProcLock claim, LockMode mode, boolean mayWait) {
        latch.acquireExclusive(proc);
        proc.charge(Step.LOCK_TABLE);
        claim.isPastItsCheck = false;
        Lock lock = attach(claim);
        Lock.Answer answer = lock.request(claim, mode, mayWait);
        claim.locker.granter.publishBlockers(lock);
        if (answer == Lock.Answer.REFUSED) {
            detachIfUnused(claim);
        }
        String cycle = answer == Lock.Answer.DEADLOCK ? DeadlockDetector.pair(claim, lock.firstBlockedBy(claim)) : null;
        latch.releaseExclusive(proc);
        if (cycle != null) {
            throw DeadlockDetector.error(cycle);
        }
        return answer;
    }

    /** Gives up a mode, whether it has been granted or is still awaited. */
    void withdraw(Proc proc, ProcLock claim, LockMode mode) {
        latch.acquireExclusive(proc);
        withdrawLatched(claim, mode);
        latch.releaseExclusive(proc);
        claim.locker.granter.wakeDeferred();
    }

    void withdrawLatched(ProcLock claim, LockMode mode) {
        Lock lock = Objects.requireNonNull(claim.lock);
        lock.withdraw(claim, mode);
        claim.locker.proc.charge(Step.LOCK_TABLE);
        claim.locker.granter.serve(lock);
        detachIfUnused(claim);
    }

    /** Who keeps a backend's own request waiting. */
    List<Contender> blockers(Proc proc, ProcLock claim) {
        latch.acquireShared(proc);
        List<Contender> blockers = claim.locker.awaited == null
                ? List.of()
                : Objects.requireNonNull(claim.lock)
                        .blockers(claim)
                        .map(blocker -> blocker.standing.contender())
                        .toList();
        latch.releaseShared(proc);
        return blockers;
    }

    /** Records modes that were granted on the fast path. */
    void adopt(Proc proc, ProcLock claim, int modes) {
        latch.acquireExclusive(proc);
        Lock lock = attach(claim);
        for (int set = modes; set != 0; set &= set - 1) {
            lock.grant(claim, Modes.first(set));
        }
        latch.releaseExclusive(proc);
    }

    private Lock attach(ProcLock claim) {
        if (claim.lock == null) {
            claim.lock = locks.findOrAdd(claim.kind, claim.space, claim.key, claim.hash);
            claim.lock.claims.add(claim);
        }
        return claim.lock;
    }

    private void detachIfUnused(ProcLock claim) {
        Lock lock = claim.lock;
        if (lock != null && claim.grantedModes == 0) {
            claim.lock = null;
            lock.claims.remove(claim);
            if (lock.claims.isEmpty()) {
                locks.remove(lock);
            }
        }
    }
}
