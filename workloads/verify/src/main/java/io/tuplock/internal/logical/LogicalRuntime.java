package io.tuplock.internal.logical;

import io.tuplock.internal.coroutine.CoroutineGroup;
import io.tuplock.internal.runtime.EngineRuntime;
import io.tuplock.internal.runtime.Latch;
import io.tuplock.internal.runtime.LatchKind;
import io.tuplock.internal.runtime.Proc;
import io.tuplock.internal.runtime.SharedState;
import io.tuplock.internal.runtime.WaitEvent;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Runs backends one at a time on the caller's behalf. See the package for how time passes. */
public final class LogicalRuntime implements EngineRuntime, AutoCloseable {
    /** A shuffled run switches backends at one point in 2, 4, ... or 2 to this power, by its seed. */
    private static final int RAREST_SWITCH = 7;

    private final CoroutineGroup coroutines = new CoroutineGroup();
    private final List<LogicalProc> started = new ArrayList<>();
    private final List<LogicalProc> ready = new ArrayList<>();
    private final SplittableRandom seeds = new SplittableRandom(0);
    private final @Nullable SplittableRandom shuffle;
    private final int switchOneIn;
    private BiConsumer<Proc, WaitEvent> sleepListener = (proc, event) -> {};
    private long now;
    private long sleeps;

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

    @Override
    public Proc newProc(String name) {
        return new LogicalProc(this, name, seeds.split());
    }

    @Override
    public Latch newLatch(LatchKind kind, long id) {
        return new LogicalLatch(kind);
    }

    @Override
    public SharedState newSharedState(SharedState.Kind kind, long id) {
        return new SharedState() {
            @Override
            public void beforeRead(Proc proc) {
                ((LogicalProc) proc).mayBeOvertaken();
            }

            @Override
            public void beforeWrite(Proc proc) {
                beforeRead(proc);
            }
        };
    }

    @Override
    public void start(Proc proc, Runnable body) {
        LogicalProc backend = (LogicalProc) proc;
        backend.begin(coroutines.spawn(body));
        started.add(backend);
        ready.add(backend);
    }

    @Override
    public void join() {
        if (!runUntil(() -> started.stream().allMatch(LogicalProc::isDone), Proc.NO_DEADLINE)) {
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
            while (!ready.isEmpty()) {
                ready.remove(shuffle == null ? 0 : shuffle.nextInt(ready.size()))
                        .resume();
            }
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

    /** Of equal deadlines, the one that was set first: on a server it would have been a little earlier. */
    private @Nullable LogicalProc earliestSleeper() {
        LogicalProc earliest = null;
        for (LogicalProc proc : started) {
            if (proc.deadline() != Proc.NO_DEADLINE && (earliest == null || proc.isDueBefore(earliest))) {
                earliest = proc;
            }
        }
        return earliest;
    }

    /** Has the listener told of each sleep, on the backend that is about to begin it. */
    public void onSleep(BiConsumer<Proc, WaitEvent> listener) {
        sleepListener = listener;
    }

    /** Returns the sleep's number. */
    long beginSleep(Proc proc, WaitEvent event) {
        sleepListener.accept(proc, event);
        return sleeps++;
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
