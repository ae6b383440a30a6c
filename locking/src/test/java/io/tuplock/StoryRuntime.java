package io.tuplock;

import io.tuplock.internal.runtime.EngineRuntime;
import io.tuplock.internal.runtime.Latch;
import io.tuplock.internal.runtime.LatchKind;
import io.tuplock.internal.runtime.LogDevice;
import io.tuplock.internal.runtime.Proc;
import io.tuplock.internal.runtime.SharedState;
import io.tuplock.internal.runtime.Step;
import io.tuplock.internal.runtime.WaitEvent;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.Semaphore;
import java.util.function.BooleanSupplier;
import java.util.random.RandomGenerator;

/**
 * Runs one backend at a time, so that a story has one outcome. A woken backend goes on only when the test waits, and
 * time passes only when nobody can run. A wait or a retry without end, or a latch taken out of order or never released,
 * fails the test at once.
 */
final class StoryRuntime implements EngineRuntime {
    /** A timer further off than this is taken for none. */
    private static final long PATIENCE_NANOS = Duration.ofHours(1).toNanos();

    /** Far more latches and sleeps than any story's transaction needs. */
    private static final int MAX_ACTIONS = 100_000;

    private static final String[] LABELS =
            Arrays.stream(Step.values()).map(Step::label).toArray(String[]::new);

    private final LogDevice logDevice;
    private final Semaphore testsTurn = new Semaphore(0);
    private final Deque<StoryProc> ready = new ArrayDeque<>();
    private final List<StoryProc> sleepers = new ArrayList<>();
    private long now = Duration.ofMinutes(1).toNanos();
    private Runnable intruder;
    private LatchKind intrusionKind;
    private int releasesBeforeIntrusion;

    StoryRuntime() {
        this(Duration.ZERO);
    }

    StoryRuntime(Duration flushLatency) {
        logDevice = flushLatency::toNanos;
    }

    @Override
    public LogDevice logDevice() {
        return logDevice;
    }

    @Override
    public StoryProc newProc(String name) {
        return new StoryProc(name);
    }

    @Override
    public Latch newLatch(LatchKind kind, long id) {
        return new StoryLatch(kind, id);
    }

    @Override
    public SharedState newSharedState(SharedState.Kind kind, long id) {
        return new SharedState() {
            @Override
            public void beforeRead(Proc proc) {
                ((StoryProc) proc).announce("reads " + kind);
            }

            @Override
            public void beforeWrite(Proc proc) {
                ((StoryProc) proc).announce("writes " + kind);
            }
        };
    }

    @Override
    public void start(Proc proc, Runnable body) {
        StoryProc started = (StoryProc) proc;
        check(started.thread == null, proc.name() + " is still in its last step");
        started.thread = new Thread(() -> {
            started.turn.acquireUninterruptibly();
            try {
                body.run();
            } finally {
                started.thread = null;
                testsTurn.release();
            }
        });
        started.thread.setDaemon(true);
        started.thread.start();
        ready.add(started);
    }

    /** Runs everyone who can, in the order in which they became able to. No time passes. */
    @Override
    public void join() {
        for (StoryProc next = ready.poll(); next != null; next = ready.poll()) {
            next.turn.release();
            testsTurn.acquireUninterruptibly();
        }
    }

    /** Runs the others, and fires their timers, until the condition holds. */
    void runUntil(BooleanSupplier condition) {
        for (join(); !condition.getAsBoolean(); join()) {
            StoryProc first = sleepers.stream()
                    .filter(sleeper -> sleeper.deadline - now < PATIENCE_NANOS)
                    .min(Comparator.comparingLong(sleeper -> sleeper.deadline))
                    .orElseThrow(() -> new AssertionError("nobody will wake " + sleepers));
            now = Math.max(now, first.deadline);
            first.wake();
        }
    }

    /** Whether nobody is in a flush, which not even a terminate ends. */
    boolean isQuiet() {
        return sleepers.stream().noneMatch(sleeper -> sleeper.event == WaitEvent.WAL_SYNC);
    }

    /** Moves the clock on while nobody runs, as on a machine that is busy with something else. */
    void stall(Duration time) {
        now += time.toNanos();
    }

    Duration now() {
        return Duration.ofNanos(now);
    }

    /** Runs an action right after the nth exclusive latch of a kind, from now, has been released. */
    void afterRelease(LatchKind kind, int nth, Runnable action) {
        intrusionKind = kind;
        releasesBeforeIntrusion = nth;
        intruder = action;
    }

    private static void check(boolean holds, String fault) {
        if (!holds) {
            throw new AssertionError(fault);
        }
    }

    final class StoryProc implements Proc {
        /** What it was charged for, by the names in cost profiles. */
        final Map<String, Integer> charges = new HashMap<>();
        /** Its accesses to what no latch guards, in order; null unless a test listens. */
        List<String> announced;

        long workNanos;

        private final String name;
        private final RandomGenerator random = new SplittableRandom(0);
        private final Semaphore turn = new Semaphore(0);
        private final List<StoryLatch> latches = new ArrayList<>();
        private Thread thread;
        private boolean woken;
        private int actions;
        private long deadline;
        private WaitEvent event;

        private StoryProc(String name) {
            this.name = name;
        }

        @Override
        public String name() {
            return name;
        }

        @Override
        public long nanoTime() {
            return now;
        }

        @Override
        public RandomGenerator random() {
            return random;
        }

        @Override
        public void charge(Step step, int times) {
            charges.merge(LABELS[step.ordinal()], times, Integer::sum);
            actions = step == Step.TRANSACTION ? 0 : actions;
        }

        @Override
        public void charge(String variantStep, int times) {
            charges.merge("variant." + variantStep, times, Integer::sum);
        }

        @Override
        public void work(long nanos) {
            workNanos += nanos;
        }

        boolean isWoken() {
            return woken;
        }

        @Override
        public boolean park(WaitEvent event, long deadlineNanos) {
            act();
            check(latches.isEmpty(), name + " sleeps while it holds " + latches);
            if (!woken && deadlineNanos > now) {
                this.event = event;
                deadline = deadlineNanos;
                sleepers.add(this);
                if (thread == null) {
                    runUntil(() -> woken);
                } else {
                    testsTurn.release();
                    turn.acquireUninterruptibly();
                }
            }
            woken = false;
            return true;
        }

        @Override
        public void wake() {
            woken = true;
            if (sleepers.remove(this) && thread != null) {
                ready.add(this);
            }
        }

        @Override
        public String toString() {
            return name + " from " + event.label();
        }

        private void act() {
            if (++actions == MAX_ACTIONS) {
                throw new AssertionError(name + " goes round in circles");
            }
        }

        private void announce(String access) {
            if (announced != null) {
                announced.add(access);
            }
        }
    }

    private final class StoryLatch implements Latch {
        private final LatchKind kind;
        private final long id;
        private boolean held;
        private boolean exclusive;

        StoryLatch(LatchKind kind, long id) {
            this.kind = kind;
            this.id = id;
        }

        @Override
        public void acquireShared(Proc proc) {
            acquire((StoryProc) proc, false);
        }

        @Override
        public void acquireExclusive(Proc proc) {
            acquire((StoryProc) proc, true);
        }

        @Override
        public boolean tryAcquireExclusive(Proc proc) {
            take((StoryProc) proc, true);
            return true;
        }

        @Override
        public void beforeUnlatchedRead(Proc proc) {
            ((StoryProc) proc).announce("peeks " + kind);
        }

        @Override
        public void releaseShared(Proc proc) {
            release((StoryProc) proc, false);
        }

        @Override
        public void releaseExclusive(Proc proc) {
            release((StoryProc) proc, true);
            if (kind == intrusionKind && --releasesBeforeIntrusion == 0) {
                intruder.run();
            }
        }

        @Override
        public String toString() {
            return kind + " " + Long.toHexString(id);
        }

        private void acquire(StoryProc proc, boolean exclusively) {
            for (StoryLatch earlier : proc.latches) {
                if (earlier.kind == kind
                        ? kind != LatchKind.INDEX && earlier.id >= id
                        : earlier.kind.compareTo(kind) > 0) {
                    throw new AssertionError(proc.name + " takes " + this + " after " + earlier);
                }
            }
            take(proc, exclusively);
        }

        private void take(StoryProc proc, boolean exclusively) {
            proc.act();
            if (held) {
                throw new AssertionError(proc.name + " finds " + this + " unreleased");
            }
            held = true;
            exclusive = exclusively;
            proc.latches.add(this);
        }

        private void release(StoryProc proc, boolean exclusively) {
            if (!proc.latches.remove(this) || exclusive != exclusively) {
                throw new AssertionError(proc.name + " releases " + this + ", but does not hold it so");
            }
            held = false;
        }
    }
}
