package io.tuplock.internal.lmgr;

import io.tuplock.internal.runtime.Latch;
import io.tuplock.internal.runtime.Proc;
import io.tuplock.model.LockMode;
import java.util.Objects;

/** One latch's share of the lock table. A lock exists only while somebody holds or awaits it. */
final class LockPartition {
    final Latch latch;
    final TagTable<Lock> locks = new TagTable<>(Lock::new);

    LockPartition(Latch latch) {
        this.latch = latch;
    }

    /** After any answer but GRANTED and REFUSED the claim is in the queue. */
    Lock.Answer request(Proc proc, ProcLock claim, LockMode mode, boolean mayWait) {
        latch.acquireExclusive(proc);
        Lock.Answer answer = attach(claim).request(claim, mode, mayWait);
        if (answer == Lock.Answer.REFUSED) {
            detachIfUnused(claim);
        }
        latch.releaseExclusive(proc);
        return answer;
    }

    /** Gives up a mode, whether it has been granted or is still awaited. */
    void withdraw(Proc proc, ProcLock claim, LockMode mode) {
        latch.acquireExclusive(proc);
        withdrawLatched(claim, mode);
        latch.releaseExclusive(proc);
    }

    void withdrawLatched(ProcLock claim, LockMode mode) {
        Objects.requireNonNull(claim.lock).withdraw(claim, mode);
        detachIfUnused(claim);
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
