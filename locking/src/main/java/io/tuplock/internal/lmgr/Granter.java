package io.tuplock.internal.lmgr;

import io.tuplock.internal.runtime.Proc;
import io.tuplock.internal.runtime.Step;
import io.tuplock.variant.Contender;
import io.tuplock.variant.Granting;
import io.tuplock.variant.LockQueue;
import io.tuplock.variant.LockRequest;
import io.tuplock.variant.Policies;
import io.tuplock.variant.VariantRuntime;
import io.tuplock.variant.Waking;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One backend's part in passing a lock on to its waiters, by the variant's {@link Granting} and {@link Waking}.
 *
 * <p>A policy never reorders a queue: it only takes a waiter out by granting its request. So the edges that the deadlock
 * detector has seen stay true, and a new cycle has to pass through a backend that is running, and will check for itself
 * if it waits. That also covers a waiter that is left for later, since it is left only behind one that was served.
 */
final class Granter implements LockQueue {
    private final LockManager manager;
    private final Locker locker;
    private final List<Proc> deferred = new ArrayList<>();
    private Granting granting = Granting.POSTGRES;
    private Waking waking = Waking.POSTGRES;
    private boolean keepsWaitsFor;
    /** The lock whose queue the policy is being shown. */
    private @Nullable Lock shown;

    Granter(LockManager manager, Locker locker) {
        this.manager = manager;
        this.locker = locker;
    }

    void follow(Policies policies) {
        granting = policies.granting();
        waking = policies.waking();
        keepsWaitsFor = policies.keepsWaitsFor();
    }

    /** Called under the partition's latch, after a mode or a request has been taken back. */
    void serve(Lock lock) {
        int waiting = lock.queue.size();
        if (waiting > 0) {
            locker.proc.charge(Step.LOCK_WAITER, waiting);
        }
        if (waiting > 0 && granting != Granting.POSTGRES) {
            askPolicy(lock);
        }
        if (lock.queue.size() == waiting || holdsOnePastItsCheck(lock)) {
            lock.grantWaiters(this);
        }
        publishBlockers(lock);
    }

    /** Its check would have served a waiter that a policy had left, and no timer will come for it again. */
    private static boolean holdsOnePastItsCheck(Lock lock) {
        for (int place = 0; place < lock.queue.size(); place++) {
            if (lock.queue.get(place).isPastItsCheck) {
                return true;
            }
        }
        return false;
    }

    /** Grants what a policy has left for later, which the deadlock detector would see no reason for. */
    void serveAllInOrder() {
        if (granting != Granting.POSTGRES) {
            manager.forEachLock(lock -> {
                lock.grantWaiters(this);
                publishBlockers(lock);
            });
        }
    }

    /** Notes whom each waiter waits for, where {@link #waitsFor} can read it without this partition's latch. */
    void publishBlockers(Lock lock) {
        if (keepsWaitsFor && !lock.queue.isEmpty()) {
            manager.contenders.beforeWrite(locker.proc);
            List<ProcLock> holders = new ArrayList<>(lock.claims);
            holders.removeIf(claim -> claim.grantedModes == 0);
            // Each claim, and each pair of a waiter and a holder, is one entry read, as in a snapshot.
            locker.proc.charge(Step.SNAPSHOT_PER_TRANSACTION, lock.claims.size() + lock.queue.size() * holders.size());
            for (ProcLock waiter : lock.queue) {
                List<Locker> blockers = new ArrayList<>(holders.size());
                for (ProcLock holder : holders) {
                    if (holder.keepsOut(waiter)) {
                        blockers.add(holder.locker);
                    }
                }
                waiter.locker.blockers = blockers;
            }
        }
    }

    /** Whether a request that has just been granted is left for {@link #wakeDeferred} to wake. */
    boolean defersWake(ProcLock granted) {
        boolean later = waking != Waking.POSTGRES && isDeferred(granted);
        if (later) {
            deferred.add(granted.locker.proc);
        }
        return later;
    }

    /** Called once no partition is latched. */
    void wakeDeferred() {
        for (int i = 0; i < deferred.size(); i++) {
            deferred.get(i).wake();
        }
        deferred.clear();
    }

    @Override
    public VariantRuntime runtime() {
        return locker.calls();
    }

    @Override
    public List<LockRequest> waiters() {
        return new ArrayList<>(shown().queue);
    }

    @Override
    public Map<Contender, List<Contender>> waitsFor() {
        shown();
        if (!keepsWaitsFor) {
            throw new IllegalStateException(
                    "who blocks whom is kept only on request: add withWaitsFor() to the variant's policies");
        }
        return manager.waitsFor(locker.proc);
    }

    @Override
    public boolean grant(LockRequest waiter) {
        locker.calls().requireOutsideShared();
        return waiter instanceof ProcLock claim && shown().grantOutOfTurn(claim, this);
    }

    @Override
    public void grantInOrder() {
        locker.calls().requireOutsideShared();
        shown().grantWaiters(this);
    }

    private Lock shown() {
        locker.calls().requireInCall();
        if (shown == null) {
            throw new IllegalStateException(
                    "a policy may use a lock's queue only inside the call that it was passed to");
        }
        return shown;
    }

    private void askPolicy(Lock lock) {
        manager.contenders.beforeRead(locker.proc); // A waiter may have set its priority since it queued.
        PolicyCalls calls = locker.calls();
        int entered = calls.enterPolicy(true);
        shown = lock;
        try {
            granting.grant(this);
        } catch (RuntimeException | AssertionError | LinkageError | StackOverflowError e) {
            calls.failLater(e);
            lock.grantWaiters(this);
        } finally {
            shown = null;
            calls.leavePolicy(entered);
        }
    }

    private boolean isDeferred(ProcLock granted) {
        manager.contenders.beforeRead(locker.proc); // A waiter may have set its priority since it queued.
        PolicyCalls calls = locker.calls();
        int entered = calls.enterPolicy(true);
        try {
            return waking.isDeferred(granted, calls);
        } catch (RuntimeException | AssertionError | LinkageError | StackOverflowError e) {
            calls.failLater(e);
            return false;
        } finally {
            calls.leavePolicy(entered);
        }
    }
}
