package io.tuplock.internal.explore;

import io.tuplock.internal.coroutine.Coroutine;
import io.tuplock.internal.runtime.Proc;
import io.tuplock.internal.runtime.Step;
import io.tuplock.internal.runtime.WaitEvent;
import java.util.SplittableRandom;
import java.util.function.BooleanSupplier;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** A backend under the search. Its clock is its own, and moves only when one of its timers fires. */
public final class ExploreProc implements Proc {
    private final ExploreRuntime runtime;
    private final String name;
    private final RandomGenerator random;
    private final Stop wakeUp;
    private @Nullable ExploreLatch wanted;
    private boolean wakePending;
    private boolean pausing;
    private BooleanSupplier hasTimeouts = () -> false;
    private boolean timerRaces;
    private long deadline = NO_DEADLINE;
    private long now;

    @Nullable
    Coroutine coroutine;

    Stop stop = Stop.STATEMENT;

    @Nullable
    Hold holds;

    int waker = Transition.NOBODY;

    ExploreProc(ExploreRuntime runtime, String name, int number, long seed) {
        this.runtime = runtime;
        this.name = name;
        this.random = new SplittableRandom((seed - 1) * 1_000_003 + number);
        this.wakeUp = new Stop(Stop.Kind.WAKE_UP, Stop.key(ExploreRuntime.WAKE_FAMILY, number), "waking");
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
        runtime.drewAtRandom = true;
        return random;
    }

    @Override
    public void charge(Step step, int times) {}

    @Override
    public boolean park(WaitEvent event, long deadlineNanos) {
        if (holds != null) {
            throw new IllegalStateException(name + " sleeps while it holds " + holds.latch());
        }
        deadline = deadlineNanos;
        pausing = event == WaitEvent.PG_SLEEP;
        timerRaces = deadline != NO_DEADLINE && (pausing || hasTimeouts.getAsBoolean());
        runtime.beforeSleep();
        stopAt(wakeUp, null);
        runtime.touch(wakeUp.key(), Access.WRITE);
        now = wakePending ? now : Math.max(now, deadline);
        wakePending = false;
        deadline = NO_DEADLINE;
        return true;
    }

    @Override
    public void wake() {
        runtime.touch(wakeUp.key(), Access.WRITE);
        if (!wakePending) {
            wakePending = true;
            waker = runtime.trace().size() - 1;
        }
    }

    /** Called between two statements. A started body begins at such a stop. */
    public void awaitTurn() {
        stopAt(Stop.STATEMENT, null);
    }

    /** While this holds, its timers may fire at any moment of a sleep, and not only when nobody can run. */
    public void raceTimersWhile(BooleanSupplier hasTimeouts) {
        this.hasTimeouts = hasTimeouts;
    }

    /** Whether it is parked, and only a wake or its timer will make it go on. */
    public boolean isAsleep() {
        return stop.isWakeUp() && !wakePending;
    }

    boolean timerRaces() {
        return timerRaces;
    }

    /** Whether its last park was only to let time pass. */
    public boolean isPausing() {
        return pausing;
    }

    public boolean holdsLatch() {
        return holds != null;
    }

    /** What it will do when it next runs. */
    public Stop stop() {
        return stop;
    }

    public boolean isDone() {
        return coroutine == null || coroutine.isDone();
    }

    public boolean canRun() {
        return !isDone() && isUnblocked();
    }

    boolean hasTimer() {
        return !isDone() && deadline != NO_DEADLINE;
    }

    /** Returns when this backend has been chosen to do it. Outside the search, that is at once. */
    void stopAt(Stop next, @Nullable ExploreLatch latch) {
        stop = next;
        wanted = latch;
        if (coroutine != null && !coroutine.isDone()) {
            boolean beginsCoarseStep = latch == null
                    ? next.kind() != Stop.Kind.TOUCH || (holds == null && next.key() == ExploreRuntime.FLUSH_KEY)
                    : !latch.admits(next) || (holds == null && latch.beginsCoarseStep());
            runtime.reschedule(coroutine, beginsCoarseStep);
        } else if (!isUnblocked() && deadline == NO_DEADLINE) {
            throw new EndlessWaitException(name);
        }
    }

    void took(ExploreLatch latch, boolean exclusive) {
        holds = new Hold(latch, exclusive, runtime.trace().size() - 1, holds);
    }

    void released(ExploreLatch latch) {
        holds = Hold.without(holds, latch);
    }

    private boolean isUnblocked() {
        return wanted != null ? wanted.admits(stop) : stop.kind() != Stop.Kind.WAKE_UP || wakePending || timerRaces;
    }
}
