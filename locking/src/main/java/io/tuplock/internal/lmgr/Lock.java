package io.tuplock.internal.lmgr;

import io.tuplock.model.LockMode;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** One locked object, with PostgreSQL's queue rules. Every method needs its partition's latch. */
final class Lock extends Tagged<Lock> {
    enum Answer {
        GRANTED,
        QUEUED,
        /** The request was conditional. */
        REFUSED,
        /** The requester blocks a waiter who blocks it. It has not been queued. */
        DEADLOCK
    }

    /** Those who hold or await it, in the order in which they first asked. */
    final List<ProcLock> claims = new ArrayList<>(2);

    final List<ProcLock> queue = new ArrayList<>(0);

    private final int[] grantCounts = new int[Modes.COUNT];
    private int grantedModes;

    /**
     * A request waits behind every queued request that it conflicts with, except those that its own locks block: to
     * wait behind one of them would be a deadlock, so it goes just before the first.
     */
    Answer request(ProcLock claim, LockMode mode, boolean mayWait) {
        int place = 0;
        int modesAhead = 0;
        while (place < queue.size() && !Modes.conflict(queue.get(place).awaitedMode, claim.grantedModes)) {
            modesAhead |= Modes.bit(queue.get(place++).awaitedMode);
        }
        if (isGrantable(claim, mode, modesAhead)) {
            grant(claim, mode);
            return Answer.GRANTED;
        }
        if (!mayWait) {
            return Answer.REFUSED;
        }
        assert claim.locker.awaited == null : "waiting for two locks at once";
        claim.awaitedMode = mode;
        if (place < queue.size() && Modes.conflict(mode, queue.get(place).grantedModes)) {
            return Answer.DEADLOCK;
        }
        queue.add(place, claim);
        claim.locker.awaited = claim;
        return Answer.QUEUED;
    }

    /** The first waiter that a claim's own locks keep out, which is the other half of a {@link Answer#DEADLOCK}. */
    ProcLock firstBlockedBy(ProcLock claim) {
        return queue.stream()
                .filter(waiter -> Modes.conflict(waiter.awaitedMode, claim.grantedModes))
                .findFirst()
                .orElseThrow();
    }

    void grant(ProcLock claim, LockMode mode) {
        assert (claim.grantedModes & Modes.bit(mode)) == 0 && isGrantable(claim, mode, 0) : mode + " cannot be granted";
        claim.grantedModes |= Modes.bit(mode);
        grantedModes |= Modes.bit(mode);
        grantCounts[mode.ordinal()]++;
    }

    /** Takes back a mode, or the request for it. The caller then serves the queue. */
    void withdraw(ProcLock claim, LockMode mode) {
        if ((claim.grantedModes & Modes.bit(mode)) != 0) {
            claim.grantedModes &= ~Modes.bit(mode);
            if (--grantCounts[mode.ordinal()] == 0) {
                grantedModes &= ~Modes.bit(mode);
            }
        } else if (queue.remove(claim)) {
            claim.locker.awaited = null;
        }
    }

    /** Mirrors ProcLockWakeup. The grant is made here, so a waiter stops counting as blocked before it runs. */
    void grantWaiters(Granter granter) {
        int modesAhead = 0;
        for (int place = 0; place < queue.size(); ) {
            ProcLock waiter = queue.get(place);
            if (isGrantable(waiter, waiter.awaitedMode, modesAhead)) {
                grantWaiter(place, granter);
            } else {
                modesAhead |= Modes.bit(waiter.awaitedMode);
                place++;
            }
        }
    }

    /** Grants a waiter whom no holder keeps out, whoever is ahead of it. */
    boolean grantOutOfTurn(ProcLock waiter, Granter granter) {
        boolean granted = isGrantable(waiter, waiter.awaitedMode, 0) && queue.contains(waiter);
        if (granted) {
            grantWaiter(queue.indexOf(waiter), granter);
        }
        return granted;
    }

    /** The others who hold a mode that keeps this waiter out. */
    List<ProcLock> hardBlockers(ProcLock waiter) {
        return claims.stream().filter(claim -> claim.keepsOut(waiter)).toList();
    }

    /** The conflicting requests ahead of this waiter, if the queue were in this order. */
    static List<ProcLock> softBlockers(ProcLock waiter, List<ProcLock> order) {
        return order.subList(0, order.indexOf(waiter)).stream()
                .filter(ahead -> waiter.awaitedMode.conflictsWith(ahead.awaitedMode))
                .toList();
    }

    /** The holders that keep this waiter out, and then the requests ahead that do. */
    Stream<Locker> blockers(ProcLock waiter) {
        return Stream.concat(hardBlockers(waiter).stream(), softBlockers(waiter, queue).stream())
                .map(blocker -> blocker.locker)
                .distinct();
    }

    private void grantWaiter(int place, Granter granter) {
        ProcLock waiter = queue.remove(place);
        assert waiter.locker.awaited == waiter : "a queued request that its backend is not waiting for";
        grant(waiter, waiter.awaitedMode);
        // The policy is asked first: once the waiter can see its grant, it may go on and use its claim for another.
        boolean deferred = granter.defersWake(waiter);
        waiter.locker.awaited = null;
        if (!deferred) {
            waiter.locker.proc.wake();
        }
    }

    private boolean isGrantable(ProcLock claim, LockMode mode, int modesAhead) {
        for (int set = Modes.conflictsOf(mode) & grantedModes; set != 0; set &= set - 1) {
            int own = claim.grantedModes >>> Modes.first(set).ordinal() & 1;
            if (grantCounts[Modes.first(set).ordinal()] > own) {
                return false;
            }
        }
        return !Modes.conflict(mode, modesAhead);
    }
}
