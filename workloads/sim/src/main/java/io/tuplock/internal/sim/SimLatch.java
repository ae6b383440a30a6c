package io.tuplock.internal.sim;

import io.tuplock.internal.runtime.Latch;
import io.tuplock.internal.runtime.LatchKind;
import io.tuplock.internal.runtime.LatchQueue;
import io.tuplock.internal.runtime.Proc;
import io.tuplock.internal.sim.Backlog.Action;
import org.jspecify.annotations.Nullable;

/**
 * An LWLock. Nobody spins on it and nobody is handed it: a release wakes sleepers, and whoever comes first, sleeper or
 * newcomer, takes it. A shared request passes any number of exclusive ones that wait.
 *
 * <p>The public methods run in the backend's code and write its script. The others run as the machine plays that.
 */
final class SimLatch extends CacheLine implements Latch {
    final LatchKind kind;
    final Caches.Data guarded;

    /** A page's pins at the machine's time. They share the latch's cache line. */
    int pins;
    /** Whether somebody has tried to clean this page up and has not got it, so that others will try. */
    boolean wantedForCleanup;

    private final long id;
    /** In PostgreSQL this is a backend's own, or is not there, so it is left out of the script while nobody waits. */
    private final boolean quiet;

    /** Whether a writer's code is inside. It leaves before the machine plays its release. */
    private boolean writerInside;

    private @Nullable BackendTask writer;
    private int readers;
    private final LatchQueue<BackendTask> sleepers = new LatchQueue<>();

    SimLatch(LatchKind kind, long id, Caches.Data guarded) {
        this.kind = kind;
        this.id = id;
        this.guarded = guarded;
        quiet = kind == LatchKind.FAST_PATH || kind == LatchKind.CATALOG || kind == LatchKind.ALLOCATOR;
    }

    @Override
    public void acquireShared(Proc proc) {
        acquire((SimProc) proc, false);
    }

    @Override
    public void acquireExclusive(Proc proc) {
        acquire((SimProc) proc, true);
    }

    private void acquire(SimProc proc, boolean exclusive) {
        if (!proc.isTimed()) {
            return;
        }
        if (!exclusive && readsTheSameAtAnyTime(proc) && !writerInside) {
            proc.readAhead(this);
        } else if (!(quiet && tryTake(proc.task, exclusive))) {
            proc.play(exclusive ? Action.ACQUIRE_EXCLUSIVE : Action.ACQUIRE_SHARED, this);
        }
        writerInside = exclusive;
        entered(proc);
    }

    /** What a scan finds is fixed by its snapshot, and neither an xid's outcome nor a multixact ever changes. */
    private boolean readsTheSameAtAnyTime(SimProc proc) {
        return kind == LatchKind.PAGE
                ? proc.takeScanning()
                : kind == LatchKind.COMMIT_LOG || kind == LatchKind.MULTIXACT;
    }

    @Override
    public boolean tryAcquireExclusive(Proc proc) {
        return tryAcquire((SimProc) proc, false);
    }

    @Override
    public boolean tryAcquireForCleanup(Proc proc) {
        return tryAcquire((SimProc) proc, true);
    }

    private boolean tryAcquire(SimProc proc, boolean forCleanup) {
        if (!proc.isTimed()) {
            return true;
        }
        wantedForCleanup |= forCleanup;
        proc.task.forCleanup = forCleanup;
        proc.play(Action.TRY_EXCLUSIVE, this);
        if (proc.task.gotLatch) {
            wantedForCleanup &= !forCleanup;
            writerInside = true;
            entered(proc);
        }
        return proc.task.gotLatch;
    }

    private void entered(SimProc proc) {
        Machine machine = proc.task.machine;
        long ticks = machine.prices.latch;
        if (kind == LatchKind.PAGE) {
            ticks += proc.enterPage(guarded);
        } else if (!quiet) {
            ticks += machine.caches.readOneLine(guarded, proc.task.core);
        }
        proc.task.script.addWork(ticks);
    }

    @Override
    public void releaseShared(Proc proc) {
        release((SimProc) proc, false);
    }

    @Override
    public void releaseExclusive(Proc proc) {
        release((SimProc) proc, true);
    }

    private void release(SimProc proc, boolean exclusive) {
        if (!proc.isTimed()) {
            return;
        }
        writerInside = false;
        if (quiet && sleepers.isEmpty()) {
            drop(exclusive);
            return;
        }
        if (exclusive && (kind != LatchKind.PAGE || proc.changedPage())) {
            proc.task.machine.caches.write(guarded, proc.task.core);
        }
        proc.leave(this);
        proc.record(exclusive ? Action.RELEASE_EXCLUSIVE : Action.RELEASE_SHARED, this);
    }

    boolean tryTake(BackendTask task, boolean exclusive) {
        if (writer != null || (exclusive && readers > 0)) {
            return false;
        }
        if (exclusive) {
            writer = task;
        } else {
            readers++;
        }
        return true;
    }

    /** Whether readers come and go with no wait and no wake. */
    boolean isCalm() {
        return writer == null && sleepers.isEmpty();
    }

    void count(int morePins, int moreReaders) {
        pins += morePins;
        readers += moreReaders;
        if (readers < 0) {
            throw new IllegalStateException("a release of " + describe());
        }
    }

    /** Makes a reader of one whose code is inside already, though a writer's release may be yet to play. */
    void admitReader() {
        readers++;
    }

    void drop(boolean exclusive) {
        if (exclusive ? writer == null : readers == 0) {
            throw new IllegalStateException("a release of " + describe());
        }
        if (exclusive) {
            writer = null;
        } else {
            readers--;
        }
    }

    void enqueue(BackendTask task, boolean exclusive) {
        sleepers.add(task.latchPlace, exclusive);
    }

    void sleeperRetries() {
        sleepers.sleeperRetries();
    }

    @Nullable
    BackendTask dequeueThoseToWake() {
        return readers > 0 || writer != null ? null : sleepers.takeThoseToWake();
    }

    String describe() {
        String holder = writer != null ? writer.proc.name() : readers > 0 ? readers + " in shared mode" : "nobody";
        return kind + " latch " + id + ", held by " + holder;
    }
}
