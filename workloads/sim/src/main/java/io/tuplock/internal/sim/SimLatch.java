package io.tuplock.internal.sim;

import io.tuplock.internal.runtime.Latch;
import io.tuplock.internal.runtime.LatchKind;
import io.tuplock.internal.runtime.LatchQueue;
import io.tuplock.internal.runtime.Proc;
import io.tuplock.internal.sim.Backlog.Action;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An LWLock. Nobody spins on it and nobody is handed it: a release wakes sleepers, and whoever comes first, sleeper or
 * newcomer, takes it. A shared request passes any number of exclusive ones that wait.
 *
 * <p>The public methods run in the backend's code and write its script. The others run as the machine plays that.
 */
final class SimLatch extends CacheLine implements Latch {
    /** How far ahead of the machine a backend's code may enter a free latch that guards no page. */
    private static final long MAX_LEAD = Prices.ticks(1000);

    final LatchKind kind;
    final Caches.Data guarded;

    /** A page's pins at the machine's time. They share the latch's cache line. */
    int pins;
    /** Whether somebody has tried to clean this page up and has not got it, so that others will try. */
    boolean wantedForCleanup;

    private long pinnedUntil;
    private long readUntil;
    /** Of the readers whose release has been announced, the last to leave. */
    private @Nullable Stride lastReader;

    private int linesChanged;
    private int lastLookedUpOn = NOBODY;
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

    /** What a scan finds is fixed by its snapshot. */
    @Override
    public void acquireSharedToScan(Proc anyProc) {
        SimProc proc = (SimProc) anyProc;
        if (proc.isTimed() && !writerInside && proc.task.machine.takesShortCuts) {
            proc.enterEarly(Action.ACQUIRE_SHARED, this);
            entered(proc);
        } else {
            acquire(proc, false);
        }
    }

    private void acquire(SimProc proc, boolean exclusive) {
        if (!proc.isTimed()) {
            return;
        }
        Action action = exclusive ? Action.ACQUIRE_EXCLUSIVE : Action.ACQUIRE_SHARED;
        if (!quiet && mayEnterEarly(proc.task, exclusive)) {
            proc.enterEarly(action, this);
        } else if (!(quiet && tryTake(proc.task, exclusive))) {
            proc.play(action, this);
        }
        writerInside = exclusive;
        entered(proc);
    }

    /**
     * Neither an xid's outcome nor a multixact ever changes, so they read the same at any time. Other shared tables may
     * be used a moment early, which saves a switch of coroutines. On pages, who comes first is the question under study.
     */
    private boolean mayEnterEarly(BackendTask task, boolean exclusive) {
        if (writerInside || !task.machine.takesShortCuts) {
            return false;
        }
        return switch (kind) {
            case COMMIT_LOG, MULTIXACT -> !exclusive;
            case PROC_ARRAY, LOCK_PARTITION ->
                writer == null
                        && sleepers.isEmpty()
                        && (!exclusive || (readers == 0 && readUntil <= task.machine.now()))
                        && task.script.lead() < MAX_LEAD;
            default -> false;
        };
    }

    /** Nobody's code is inside, so the backend's code need not wait for it. */
    @Override
    public void pass(Proc anyProc, boolean exclusive) {
        SimProc proc = (SimProc) anyProc;
        if (proc.isTimed()) {
            proc.task.script.addWork(proc.task.machine.prices.latch);
            proc.pass(this, exclusive);
        }
    }

    /** The mapping lock is shared, and too brief to wait for. What it costs is its cache line. */
    @Override
    public void beforeLookup(Proc anyProc) {
        SimProc proc = (SimProc) anyProc;
        if (proc.isTimed()) {
            boolean moves = lastLookedUpOn != proc.task.core && lastLookedUpOn != NOBODY;
            proc.task.script.addWork(moves ? proc.task.machine.prices.cacheLineTransfer : 0);
            lastLookedUpOn = proc.task.core;
        }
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
        proc.play(Action.TRY_EXCLUSIVE, this);
        if (proc.task.gotLatch && forCleanup && proc.task.sawOtherPins) {
            proc.record(Action.RELEASE_EXCLUSIVE, this);
            return false;
        }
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
            ticks += machine.caches.read(guarded, proc.task.core, 1);
        }
        proc.task.script.addWork(ticks);
    }

    @Override
    public void beforeWalk(Proc proc) {
        ((SimProc) proc).readRestOfPage();
    }

    @Override
    public void markDirty(int lines) {
        linesChanged = Math.min(Caches.LINES_OF_A_PAGE, linesChanged + lines);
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
            linesChanged = 0;
            return;
        }
        writerInside = false;
        if (quiet && sleepers.isEmpty()) {
            drop(exclusive);
            return;
        }
        if (exclusive && (kind != LatchKind.PAGE || linesChanged > 0)) {
            proc.task.machine.caches.write(guarded, proc.task.core, Math.max(1, linesChanged));
            linesChanged = 0;
        }
        proc.leave(this);
        proc.record(exclusive ? Action.RELEASE_EXCLUSIVE : Action.RELEASE_SHARED, this);
    }

    boolean tryTake(BackendTask task, boolean exclusive) {
        if (exclusive && readUntil > task.machine.now()) {
            Objects.requireNonNull(lastReader).recall();
        }
        if (writer != null || (exclusive && readers > 0)) {
            return false;
        }
        admit(task, exclusive);
        return true;
    }

    /** Gives the latch to one whose code is inside already, though a writer's release may be yet to play. */
    void admit(BackendTask task, boolean exclusive) {
        if (exclusive) {
            writer = task;
        } else {
            readers++;
        }
    }

    /** Whether readers come and go with no wait and no wake. */
    boolean isCalm() {
        return writer == null && sleepers.isEmpty();
    }

    void unpinAt(long time) {
        pins--;
        pinnedUntil = Math.max(pinnedUntil, time);
    }

    boolean isRead(long now) {
        return readUntil > now;
    }

    boolean hasOtherPins(long now) {
        return pins > 1 || pinnedUntil > now;
    }

    /** Announces a reader's release, unless it may have somebody to wake. */
    boolean tryReleaseAt(long time, Stride reader) {
        if (!sleepers.isEmpty()) {
            return false;
        }
        drop(false);
        if (time > readUntil) {
            readUntil = time;
            lastReader = reader;
        }
        return true;
    }

    /** Takes that back. The readers that it outlasts need not be known any more. */
    void readmit(Stride reader) {
        readers++;
        if (reader == lastReader) {
            readUntil = 0;
        }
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
