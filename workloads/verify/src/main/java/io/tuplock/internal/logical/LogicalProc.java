package io.tuplock.internal.logical;

import io.tuplock.internal.coroutine.Coroutine;
import io.tuplock.internal.runtime.Proc;
import io.tuplock.internal.runtime.Step;
import io.tuplock.internal.runtime.WaitEvent;
import java.util.Objects;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

final class LogicalProc implements Proc {
    private final LogicalRuntime runtime;
    private final String name;
    private final RandomGenerator random;
    private @Nullable Coroutine coroutine;
    private boolean asleep;
    private boolean wakePending;
    private long deadline = NO_DEADLINE;
    private long sleepNumber;

    int latchesHeld;

    LogicalProc(LogicalRuntime runtime, String name, RandomGenerator random) {
        this.runtime = runtime;
        this.name = name;
        this.random = random;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public long nanoTime() {
        return runtime.nanoTime();
    }

    @Override
    public RandomGenerator random() {
        return random;
    }

    @Override
    public void charge(Step step, int times) {}

    @Override
    public boolean park(WaitEvent event, long deadlineNanos) {
        if (coroutine == null) {
            throw new IllegalStateException(name + " was never started, so it cannot wait for " + event.label());
        }
        if (!wakePending) {
            asleep = true;
            deadline = deadlineNanos;
            sleepNumber = runtime.beginSleep(this, event);
            coroutine.suspend();
        }
        wakePending = false;
        return true;
    }

    @Override
    public void wake() {
        wakePending = true;
        endSleep();
    }

    void endSleep() {
        if (asleep) {
            asleep = false;
            deadline = NO_DEADLINE;
            runtime.makeReady(this);
        }
    }

    /** Never under a latch, which is why no latch is ever contended. */
    void mayBeOvertaken() {
        if (latchesHeld == 0 && coroutine != null && !coroutine.isAbandoned() && runtime.wantsSwitch()) {
            runtime.makeReady(this);
            coroutine.suspend();
        }
    }

    void begin(Coroutine body) {
        coroutine = body;
    }

    void resume() {
        Objects.requireNonNull(coroutine).resume();
    }

    boolean isDone() {
        return Objects.requireNonNull(coroutine).isDone();
    }

    long deadline() {
        return deadline;
    }

    boolean isDueBefore(LogicalProc other) {
        return deadline != other.deadline ? deadline < other.deadline : sleepNumber < other.sleepNumber;
    }
}
