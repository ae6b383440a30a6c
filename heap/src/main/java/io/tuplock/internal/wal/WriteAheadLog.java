package io.tuplock.internal.wal;

import io.tuplock.internal.runtime.EngineRuntime;
import io.tuplock.internal.runtime.Latch;
import io.tuplock.internal.runtime.LatchKind;
import io.tuplock.internal.runtime.LogDevice;
import io.tuplock.internal.runtime.Proc;
import io.tuplock.internal.runtime.SharedState;
import io.tuplock.internal.runtime.WaitEvent;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/** The log that all backends share, each through its {@link BackendLog}. Mirrors xlog.c. */
public final class WriteAheadLog {
    /** The position of no record, which is always flushed. */
    public static final long NONE = 0;

    /** wal_writer_delay. */
    private static final long WRITER_DELAY_NANOS = TimeUnit.MILLISECONDS.toNanos(200);

    final LogDevice device;

    private final Latch writeLock;
    private final SharedState flushState;
    private final AtomicLong inserted = new AtomicLong();
    private final AtomicLong flushed = new AtomicLong();

    // Guarded by the write lock.
    private boolean flushing;
    private final List<Proc> followers = new ArrayList<>();
    /** How many flushes have ended. A follower reads it without the lock. */
    private final AtomicLong flushes = new AtomicLong();

    // The WAL writer is no backend here, and does not occupy the device. Only hint bits count on what it has flushed.
    // A race on these two loses one round, which delays hints until the next flush.
    private volatile long writerDue = Proc.NO_DEADLINE;
    private volatile long flushedByWriter;

    /** Whether a commit has ever been visible before its flush. Until then, no backend can tell when another flushes. */
    private volatile boolean flushesMatter;

    public WriteAheadLog(EngineRuntime runtime) {
        device = runtime.logDevice();
        writeLock = runtime.newLatch(LatchKind.WAL_WRITE, 0);
        flushState = runtime.newSharedState(SharedState.Kind.WAL_FLUSHED, 0);
    }

    long insert(Proc proc) {
        device.chargeInsert(proc);
        return inserted.incrementAndGet();
    }

    /** The position of the last record. */
    long end() {
        return inserted.get();
    }

    long flushed(Proc proc) {
        if (flushesMatter) {
            flushState.beforeRead(proc);
        }
        return flushed.get();
    }

    /** From now on the runtime hears of every flush, so that the search tries the orders that a reader could tell. */
    void beginEarlyCommits() {
        if (!flushesMatter) {
            flushesMatter = true;
        }
    }

    /**
     * Returns when the log holds the record at a position. It cannot be cancelled. Mirrors XLogFlush.
     *
     * @param toWake an empty list of the caller's, so that nobody is woken under the lock and nothing is allocated
     * @return whether this backend did the flush itself
     */
    boolean flush(Proc proc, long position, List<Proc> toWake) {
        assert position <= inserted.get() : "no record " + position + " yet";
        if (device.latencyNanos() == 0) {
            return publish(proc, position); // A flush that takes no time gathers no group.
        }
        while (flushed(proc) < position) {
            writeLock.acquireExclusive(proc);
            if (flushed.get() >= position) {
                writeLock.releaseExclusive(proc);
            } else if (flushing) {
                follow(proc);
            } else {
                lead(proc, toWake);
                return true;
            }
        }
        return false;
    }

    /** Entry: the write lock is held. Waits for the flush under way, like LWLockAcquireOrWait. */
    private void follow(Proc proc) {
        long before = flushes.get();
        followers.add(proc);
        writeLock.releaseExclusive(proc);
        while (flushes.get() == before) {
            proc.park(WaitEvent.WAL_WRITE, Proc.NO_DEADLINE);
        }
    }

    /** Entry: the write lock is held. A record that is inserted once the device has begun needs the next flush. */
    private void lead(Proc proc, List<Proc> toWake) {
        flushing = true;
        long upTo = inserted.get();
        writeLock.releaseExclusive(proc);
        device.flush(proc);
        writeLock.acquireExclusive(proc);
        assert flushing && toWake.isEmpty() : "two backends flushed at once";
        publish(proc, upTo);
        flushing = false;
        flushes.incrementAndGet();
        for (int i = 0; i < followers.size(); i++) {
            toWake.add(followers.get(i));
        }
        followers.clear();
        writeLock.releaseExclusive(proc);
        for (int i = 0; i < toWake.size(); i++) {
            toWake.get(i).wake();
        }
        toWake.clear();
    }

    private boolean publish(Proc proc, long position) {
        if (flushesMatter) {
            flushState.beforeWrite(proc);
        }
        return flushed.getAndAccumulate(position, Math::max) < position;
    }

    /** Has the WAL writer flush an asynchronous commit at its next round. */
    void callWriter(Proc proc) {
        if (writerDue == Proc.NO_DEADLINE) {
            writerDue = proc.nanoTime() + WRITER_DELAY_NANOS;
        }
    }

    void runWriterIfDue(Proc proc) {
        long due = writerDue;
        if (due != Proc.NO_DEADLINE && proc.nanoTime() >= due) {
            writerDue = Proc.NO_DEADLINE;
            flushedByWriter = inserted.get();
        }
    }

    /** Mirrors XLogNeedsFlush. The runtime is not told, since a hint bit changes no result. */
    boolean keepsHintsWaiting(long position) {
        return position > flushed.get() && position > flushedByWriter;
    }
}
