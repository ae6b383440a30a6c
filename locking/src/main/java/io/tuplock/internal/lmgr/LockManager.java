package io.tuplock.internal.lmgr;

import io.tuplock.internal.runtime.EngineRuntime;
import io.tuplock.internal.runtime.Latch;
import io.tuplock.internal.runtime.LatchKind;
import io.tuplock.internal.runtime.Proc;
import io.tuplock.internal.runtime.SharedState;
import io.tuplock.internal.runtime.Step;
import io.tuplock.internal.table.Interrupts;
import io.tuplock.variant.Contender;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** The shared lock table. Backends use it through their {@link Locker}. */
public final class LockManager {
    private static final int PARTITION_BITS = 4;
    private static final int STRONG_COUNT_BITS = 10;

    private final EngineRuntime runtime;
    private final LockPartition[] partitions = new LockPartition[1 << PARTITION_BITS];
    private final List<Locker> lockers = new CopyOnWriteArrayList<>();
    /** By hash of the table, the strong locks held or asked for. */
    private final AtomicIntegerArray strongCounts = new AtomicIntegerArray(1 << STRONG_COUNT_BITS);

    private final SharedState strongState;

    /** Stands for every {@link Standing}, and for each locker's blockers. */
    final SharedState contenders;

    private final AtomicLong lastRank = new AtomicLong();

    public LockManager(EngineRuntime runtime) {
        this.runtime = runtime;
        Arrays.setAll(partitions, n -> new LockPartition(runtime.newLatch(LatchKind.LOCK_PARTITION, n)));
        strongState = runtime.newSharedState(SharedState.Kind.STRONG_LOCKS, 0);
        contenders = runtime.newSharedState(SharedState.Kind.CONTENDERS, 0);
    }

    public Locker newLocker(Proc proc, int pid, Interrupts interrupts, Timeouts timeouts) {
        Latch latch = runtime.newLatch(LatchKind.FAST_PATH, pid);
        Locker locker = new Locker(this, proc, pid, new FastPath(latch), interrupts, timeouts);
        lockers.add(locker);
        return locker;
    }

    /** Every lock held or awaited. Those in the shared table are of one moment, so the blockers agree with them. */
    public List<LockInfo> locks(Proc observer) {
        List<LockInfo> locks = new ArrayList<>();
        for (Locker locker : lockers) {
            locker.fastPath.latch.acquireShared(observer);
            locker.fastPath.claims.forEach(claim -> addGranted(claim, claim.fastPathModes, true, locks));
            locker.fastPath.latch.releaseShared(observer);
        }
        locks.addAll(withAllPartitions(observer, this::peekSharedLocks));
        return locks;
    }

    /** The shared table without its latches, for a runtime in which nobody is running. */
    public List<LockInfo> peekSharedLocks() {
        List<LockInfo> locks = new ArrayList<>();
        for (LockPartition partition : partitions) {
            for (Lock lock : partition.locks.entries()) {
                lock.claims.forEach(claim -> addGranted(claim, claim.grantedModes, false, locks));
                lock.queue.forEach(waiter -> locks.add(describeWaiter(lock, waiter)));
            }
        }
        return locks;
    }

    void remove(Locker locker) {
        lockers.remove(locker);
    }

    LockPartition partitionOf(ProcLock claim) {
        return partitions[claim.hash >>> (Integer.SIZE - PARTITION_BITS)];
    }

    <T> T withAllPartitions(Proc proc, Supplier<T> action) {
        for (LockPartition partition : partitions) {
            partition.latch.acquireExclusive(proc);
        }
        try {
            return action.get();
        } finally {
            for (int n = partitions.length - 1; n >= 0; n--) {
                partitions[n].latch.releaseExclusive(proc);
            }
        }
    }

    /** Needs every partition's latch. */
    void forEachLock(Consumer<Lock> action) {
        for (LockPartition partition : partitions) {
            partition.locks.entries().forEach(action);
        }
    }

    long nextRank(Proc proc) {
        contenders.beforeWrite(proc);
        return lastRank.incrementAndGet();
    }

    /** Each waiter's blockers, as last published. It reads one entry for each backend, as a snapshot does. */
    Map<Contender, List<Contender>> waitsFor(Proc proc) {
        contenders.beforeRead(proc);
        proc.charge(Step.SNAPSHOT_PER_TRANSACTION, lockers.size());
        Map<Contender, List<Contender>> graph = new LinkedHashMap<>();
        for (Locker locker : lockers) {
            if (locker.isWaiting()) {
                graph.put(
                        locker.standing.contender(),
                        locker.blockers.stream()
                                .map(blocker -> blocker.standing.contender())
                                .toList());
            }
        }
        return graph;
    }

    boolean hasStrongLocks(Proc proc, ProcLock claim) {
        strongState.beforeRead(proc);
        return strongCounts.get(strongCountOf(claim)) != 0;
    }

    /** Closes the fast path to a table, and brings the locks that took it into the shared table. */
    void beginStrongLock(Proc proc, ProcLock claim) {
        strongState.beforeWrite(proc);
        strongCounts.incrementAndGet(strongCountOf(claim));
        for (Locker locker : lockers) {
            locker.fastPath.transfer(proc, claim.space, partitionOf(claim));
        }
    }

    void endStrongLock(Proc proc, ProcLock claim) {
        strongState.beforeWrite(proc);
        strongCounts.decrementAndGet(strongCountOf(claim));
    }

    private static void addGranted(ProcLock claim, int modes, boolean fastPath, List<LockInfo> locks) {
        for (int set = modes; set != 0; set &= set - 1) {
            locks.add(new LockInfo(
                    claim.kind, claim.space, claim.key, claim.locker.pid, Modes.first(set), true, fastPath, List.of()));
        }
    }

    private static LockInfo describeWaiter(Lock lock, ProcLock waiter) {
        List<Integer> blockers =
                lock.blockers(waiter).map(blocker -> blocker.pid).toList();
        return new LockInfo(
                lock.kind, lock.space, lock.key, waiter.locker.pid, waiter.awaitedMode, false, false, blockers);
    }

    private static int strongCountOf(ProcLock claim) {
        return claim.hash >>> (Integer.SIZE - STRONG_COUNT_BITS);
    }
}
