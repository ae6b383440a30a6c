package io.tuplock.internal.threads;

import io.tuplock.internal.runtime.LatchQueue;
import io.tuplock.internal.runtime.Occupancy;
import io.tuplock.internal.runtime.Proc;
import io.tuplock.internal.runtime.Step;
import io.tuplock.internal.runtime.WaitEvent;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** A backend on whichever thread is using it. */
public final class ThreadProc implements Proc {
    // A spin outlasts a short transaction on another core. It shrinks for as long as it fails to spare a sleep.
    // The shortest costs about as much as a context switch.
    private static final int FEWEST_SPINS = 400;
    private static final int MOST_SPINS = 1600;

    private static final int CORES = Runtime.getRuntime().availableProcessors();

    /** Well under an operating system's time slice, and well over what a switch costs. */
    private static final long TURN_NANOS = 100_000;

    private static final long HURRIED_TURN_NANOS = 10_000;
    /** In a row. A transaction that is idle or asleep looks the same as one without a core, and no hurry ends it. */
    private static final int MOST_HURRIED_TURNS = 15;

    /** Far longer than reading the clock takes. A longer gap is time without the core, which is no work. */
    private static final long LONGEST_LAP_NANOS = 2_000;

    /** Only tests read the counts, and counting would cost a lookup by key 3%. */
    private static final boolean COUNTS_STEPS = ThreadProc.class.desiredAssertionStatus();

    private final String name;
    private final long originNanos;
    private final RandomGenerator random;
    private final long[] charged = new long[Step.values().length];
    private final AtomicBoolean woken = new AtomicBoolean();
    private volatile @Nullable Thread sleeper;
    private volatile @Nullable WaitEvent waitEvent;
    private volatile boolean queuedForLatch;
    private Runnable beforeSleep = () -> {};
    private long turnEnd;
    private int hurriedTurns;
    private int spins = FEWEST_SPINS;

    /** Guarded by the monitor of the latch that this backend sleeps on. */
    final LatchQueue.Place<ThreadProc> latchPlace = new LatchQueue.Place<>(this);

    ThreadProc(String name, long originNanos, RandomGenerator random) {
        this.name = name;
        this.originNanos = originNanos;
        this.random = random;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public long nanoTime() {
        return System.nanoTime() - originNanos;
    }

    @Override
    public RandomGenerator random() {
        return random;
    }

    @Override
    public void charge(Step step, int times) {
        if (COUNTS_STEPS) {
            charged[step.ordinal()] += times;
        }
    }

    /** How often this backend has done a step. Exact once the backend is idle, and 0 without assertions. */
    public long charged(Step step) {
        return charged[step.ordinal()];
    }

    /** What this backend sleeps on right now, for sampling from any thread. */
    public @Nullable WaitEvent waitEvent() {
        return waitEvent;
    }

    /** Has an action run on this backend's thread each time that it is about to sleep in {@link #park}. */
    public void beforeSleep(Runnable action) {
        beforeSleep = action;
    }

    @Override
    public boolean park(WaitEvent event, long deadlineNanos) {
        // A backend that reads from its client gives its core up at once, as it does on a socket.
        if (event != WaitEvent.CLIENT_READ) {
            for (int spin = 0; spin < spins && !woken.get(); spin++) {
                Thread.onSpinWait();
            }
            spins = woken.get() ? MOST_SPINS : Math.max(FEWEST_SPINS, spins / 2);
        }
        // Publishing the thread before reading the flag pairs with wake, which does the two the other way round.
        sleeper = Thread.currentThread();
        waitEvent = event;
        try {
            while (!woken.getAndSet(false)) {
                if (Thread.currentThread().isInterrupted()) {
                    return false;
                }
                long remaining = deadlineNanos - nanoTime();
                if (remaining <= 0) {
                    break;
                }
                beforeSleep.run();
                LockSupport.parkNanos(this, remaining);
                // A sleep ends a turn. To yield again after each round trip would keep clients from meeting.
                turnEnd = nanoTime() + TURN_NANOS;
            }
            return true;
        } finally {
            waitEvent = null;
            sleeper = null;
        }
    }

    @Override
    public long spin(WaitEvent event, long nanos, long deadlineNanos) {
        long left = nanos;
        for (long last = nanoTime(); !(woken.get() && woken.getAndSet(false)) && left > 0 && last < deadlineNanos; ) {
            if (Thread.currentThread().isInterrupted()) {
                return INTERRUPTED;
            }
            Thread.onSpinWait();
            long now = nanoTime();
            left -= Math.min(now - last, LONGEST_LAP_NANOS);
            last = now;
        }
        return Math.max(0, left);
    }

    @Override
    public void work(long nanos) {
        for (long left = nanos, last = nanoTime(); left > 0; ) {
            long now = nanoTime();
            left -= Math.min(now - last, LONGEST_LAP_NANOS);
            last = now;
        }
    }

    /**
     * A thread that is preempted keeps its snapshot and its pins until every other has had the core, and meanwhile
     * nothing can be pruned. So where threads outnumber cores, each gives its core up here, before it is taken away.
     * While some transaction is without a core all the same, the turns are short, so that its own comes soon.
     */
    @Override
    @SuppressWarnings("ThreadPriorityCheck") // Only speed depends on it.
    public void betweenTransactions(Occupancy engine) {
        if (engine.backends() > CORES && nanoTime() >= turnEnd) {
            Thread.yield();
            hurriedTurns = hurriedTurns < MOST_HURRIED_TURNS && engine.hasInTransaction(CORES) ? hurriedTurns + 1 : 0;
            turnEnd = nanoTime() + (hurriedTurns > 0 ? HURRIED_TURN_NANOS : TURN_NANOS);
        }
    }

    @Override
    public void wake() {
        woken.set(true);
        LockSupport.unpark(sleeper);
    }

    void joinedLatchQueue() {
        queuedForLatch = true;
    }

    /** Sleeps until {@link #leftLatchQueue}. A latch wait cannot be cancelled, so an interrupt is kept for later. */
    void awaitLatchRelease(WaitEvent event) {
        sleeper = Thread.currentThread();
        waitEvent = event;
        boolean interrupted = false;
        while (queuedForLatch) {
            LockSupport.park(this);
            interrupted |= Thread.interrupted();
        }
        waitEvent = null;
        sleeper = null;
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    void leftLatchQueue() {
        queuedForLatch = false;
        LockSupport.unpark(sleeper);
    }
}
