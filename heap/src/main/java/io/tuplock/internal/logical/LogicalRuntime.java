package io.tuplock.internal.logical;

import io.tuplock.internal.coroutine.CoroutineGroup;
import io.tuplock.internal.runtime.EngineRuntime;
import io.tuplock.internal.runtime.Latch;
import io.tuplock.internal.runtime.LatchKind;
import io.tuplock.internal.runtime.LogDevice;
import io.tuplock.internal.runtime.Proc;
import io.tuplock.internal.runtime.SharedState;
import io.tuplock.internal.runtime.WaitEvent;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Runs backends one at a time on the caller's behalf. See the package for how time passes. */
public final class LogicalRuntime implements EngineRuntime, AutoCloseable {
    /** A shuffled run switches backends at one point in 2, 4, ... or 2 to this power, by its seed. */
    private static final int RAREST_SWITCH = 7;

    /** How long {@link #await} lets the clock run. A timer that is further off is taken for none. */
    private static final Duration PATIENCE = Duration.ofHours(1);

    /** In the order in which they fell asleep. */
    final List<LogicalProc> sleepers = new ArrayList<>();

    private final CoroutineGroup coroutines = new CoroutineGroup();
    private final List<LogicalProc> ready = new ArrayList<>();
    private final SplittableRandom seeds = new SplittableRandom(0);
    private final @Nullable SplittableRandom shuffle;
    private final int switchOneIn;
    private LogicalListener listener = LogicalListener.NONE;
    private LogDevice logDevice = LogDevice.INSTANT;
    private long maxActions = Long.MAX_VALUE;
    private long now;

    private LogicalRuntime(@Nullable SplittableRandom shuffle) {
        this.shuffle = shuffle;
        this.switchOneIn = shuffle == null ? 0 : 2 << shuffle.nextInt(RAREST_SWITCH);
    }

    /** Backends run in the order they were woken, each until it sleeps. */
    public static LogicalRuntime inOrder() {
        return new LogicalRuntime(null);
    }

    /** Backends that are awake together race: any may overtake another wherever that one holds no latch. */
    public static LogicalRuntime shuffled(long seed) {
        return new LogicalRuntime(new SplittableRandom(seed));
    }

    /** Makes a flush of the log take time. Call it before the engine is made. */
    public void setFlushLatency(Duration latency) {
        logDevice = latency::toNanos;
    }

    /** Makes a retry without end fail: no transaction may take as many latches and sleeps as this. */
    public void limitActions(long most) {
        maxActions = most;
    }

    public void listen(LogicalListener listener) {
        this.listener = listener;
    }

    @Override
    public LogDevice logDevice() {
        return logDevice;
    }

    @Override
    public Proc newProc(String name) {
        return new LogicalProc(this, name, seeds.split());
    }

    @Override
    public Latch newLatch(LatchKind kind, long id) {
        return new LogicalLatch(this, kind, id);
    }

    @Override
    public SharedState newSharedState(SharedState.Kind kind, long id) {
        return new SharedState() {
            @Override
            public void beforeRead(Proc proc) {
                listener.willRead(proc, kind);
                ((LogicalProc) proc).mayBeOvertaken();
            }

            @Override
            public void beforeWrite(Proc proc) {
                listener.willWrite(proc, kind);
                ((LogicalProc) proc).mayBeOvertaken();
            }
        };
    }

    /** A backend can be started again once its body has returned. */
    @Override
    public void start(Proc proc, Runnable body) {
        LogicalProc backend = (LogicalProc) proc;
        backend.begin(coroutines, body);
        ready.add(backend);
    }

    @Override
    public void join() {
        if (!runUntil(sleepers::isEmpty, Proc.NO_DEADLINE)) {
            throw new IllegalStateException("every backend is asleep, and nothing will wake one");
        }
    }

    public long nanoTime() {
        return now;
    }

    /**
     * Runs backends until all sleep and the condition holds, or the deadline has come. A sleep that ends exactly then
     * is left for the next call: on a server it would have begun a little after the caller's wait did.
     *
     * @return whether the condition holds
     */
    public boolean runUntil(BooleanSupplier condition, long deadline) {
        while (true) {
            runReady();
            if (condition.getAsBoolean()) {
                return true;
            }
            LogicalProc next = earliestSleeper();
            if (next == null || next.deadline() >= deadline) {
                now = deadline == Proc.NO_DEADLINE ? now : Math.max(now, deadline);
                return false;
            }
            now = Math.max(now, next.deadline());
            next.endSleep();
        }
    }

    /** Runs backends and fires their timers until the condition holds. It is an error if it never will. */
    public void await(BooleanSupplier condition) {
        if (!runUntil(condition, now + PATIENCE.toNanos())) {
            throw new AssertionError("nothing will wake " + sleepers + " within " + PATIENCE.toHours() + " hour");
        }
    }

    /** Runs everyone who can run, until all sleep. No time passes. */
    public void runReady() {
        while (!ready.isEmpty()) {
            ready.remove(shuffle == null ? 0 : shuffle.nextInt(ready.size())).resume();
        }
    }

    /** Runs backends and fires their timers for this long, up to and including its last moment. */
    public void pass(Duration time) {
        long end = Math.addExact(now, time.toNanos());
        runUntil(() -> false, end + 1);
        now = end;
    }

    /** Moves the clock on while nobody runs, as on a machine that is busy with something else. */
    public void stall(Duration time) {
        now += time.toNanos();
    }

    public boolean anyoneSleepsOn(WaitEvent event) {
        return sleepers.stream().anyMatch(sleeper -> sleeper.sleepsOn(event));
    }

    /** Whether a backend has been woken, and has yet to notice. */
    public boolean isWoken(Proc proc) {
        return ((LogicalProc) proc).isWakePending();
    }

    /** Of equal deadlines, the one that was set first: on a server it would have been a little earlier. */
    private @Nullable LogicalProc earliestSleeper() {
        LogicalProc earliest = null;
        for (LogicalProc proc : sleepers) {
            if (proc.deadline() < (earliest == null ? Proc.NO_DEADLINE : earliest.deadline())) {
                earliest = proc;
            }
        }
        return earliest;
    }

    public LogicalListener listener() {
        return listener;
    }

    long maxActions() {
        return maxActions;
    }

    void makeReady(LogicalProc proc) {
        ready.add(proc);
    }

    boolean wantsSwitch() {
        return shuffle != null && !ready.isEmpty() && shuffle.nextInt(switchOneIn) == 0;
    }

    /** Unwinds the backends that have not ended. */
    @Override
    public void close() {
        coroutines.close();
    }
}
