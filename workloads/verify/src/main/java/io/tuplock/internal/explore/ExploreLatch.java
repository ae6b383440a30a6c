package io.tuplock.internal.explore;

import io.tuplock.internal.runtime.Latch;
import io.tuplock.internal.runtime.LatchKind;
import io.tuplock.internal.runtime.Proc;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A latch, which also stands for all that it guards. A backend that it keeps out is simply not chosen. */
final class ExploreLatch implements Latch {
    final long key;

    private final ExploreRuntime runtime;
    private final LatchKind kind;
    private final long id;
    private int sharers;
    private boolean exclusive;

    // Made on first use, as most of an engine's latches are never taken.
    private @Nullable Stop sharedStop;
    private @Nullable Stop exclusiveStop;
    private @Nullable PageWatch page;
    private long lastDigest;

    ExploreLatch(ExploreRuntime runtime, LatchKind kind, long id) {
        this.runtime = runtime;
        this.kind = kind;
        this.id = id;
        this.key = Stop.key(kind.ordinal(), id);
    }

    @Override
    public void acquireShared(Proc proc) {
        if (sharedStop == null) {
            sharedStop = new Stop(Stop.Kind.SHARED_LATCH, key, kind.name());
        }
        ((ExploreProc) proc).stopAt(sharedStop, this);
        sharers++;
        ((ExploreProc) proc).took(this, false);
        noteDigest(false);
    }

    @Override
    public void acquireExclusive(Proc proc) {
        if (exclusiveStop == null) {
            exclusiveStop = new Stop(Stop.Kind.EXCLUSIVE_LATCH, key, kind.name());
        }
        ((ExploreProc) proc).stopAt(exclusiveStop, this);
        exclusive = true;
        ((ExploreProc) proc).took(this, true);
        noteDigest(true);
    }

    @Override
    public boolean tryAcquireExclusive(Proc proc) {
        beforeUnlatchedRead(proc);
        runtime.touch(key, Access.WRITE); // Even a failure depends on the order against those who only read.
        if (exclusive || sharers > 0) {
            return false;
        }
        exclusive = true;
        ((ExploreProc) proc).took(this, true);
        noteDigest(true);
        return true;
    }

    @Override
    public void beforeUnlatchedRead(Proc proc) {
        ((ExploreProc) proc).stopAt(new Stop(Stop.Kind.TOUCH, key, kind.name()), null);
        if (runtime.grain == Grain.FINE) {
            runtime.touch(key, Access.READ);
        }
    }

    @Override
    public void beforeHint(Proc proc) {
        if (runtime.grain == Grain.FINE) {
            runtime.touch(key, Access.WRITE);
        }
    }

    @Override
    public void releaseShared(Proc proc) {
        ((ExploreProc) proc).released(this);
        noteUse(false);
        sharers--;
    }

    @Override
    public void releaseExclusive(Proc proc) {
        ((ExploreProc) proc).released(this);
        noteUse(true);
        exclusive = false;
    }

    boolean admits(Stop stop) {
        return !exclusive && (sharers == 0 || stop.kind() == Stop.Kind.SHARED_LATCH);
    }

    /** Called as a transition that held the latch lets it go or ends. */
    void noteUse(boolean exclusively) {
        boolean coarse = runtime.grain == Grain.COARSE;
        if (!runtime.notesFootprints() || (coarse && isHousekeeping())) {
            return;
        }
        if (isJudgedByDigest(exclusively)) {
            long before = lastDigest;
            noteDigest(exclusively);
            runtime.touch(key, lastDigest == before ? Access.READ : Access.WRITE);
        } else if (exclusively) {
            // Each transaction marks only its own xids, and does nothing else under that latch.
            runtime.touch(key, kind == LatchKind.COMMIT_LOG ? Access.COMMUTE : Access.WRITE);
        } else {
            runtime.touch(key, Access.READ);
        }
    }

    private boolean isHousekeeping() {
        return kind == LatchKind.COMMIT_LOG || (kind == LatchKind.PROC_ARRAY && runtime.endsLookAtHorizon());
    }

    /** Whether a coarse search stops before this latch, if the backend holds no other. */
    boolean beginsCoarseStep() {
        return kind != LatchKind.COMMIT_LOG;
    }

    /**
     * At the fine grain, a reader that has set a hint bit is a writer. At the coarse one nobody is kept out of a latch,
     * so an exclusive holder that has changed nothing is a reader.
     */
    private boolean isJudgedByDigest(boolean exclusively) {
        return kind == LatchKind.PAGE && exclusively == (runtime.grain == Grain.COARSE);
    }

    private void noteDigest(boolean exclusively) {
        if (runtime.notesFootprints() && isJudgedByDigest(exclusively)) {
            if (page == null) {
                page = runtime.watchOf(id);
            }
            lastDigest = page.digest(runtime.grain == Grain.FINE);
        }
    }

    @Override
    public String toString() {
        return "a " + kind.name().toLowerCase(Locale.ROOT) + " latch";
    }
}
