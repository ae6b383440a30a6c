package io.tuplock.internal.logical;

import io.tuplock.internal.coroutine.Coroutine;
import io.tuplock.internal.coroutine.CoroutineGroup;
import io.tuplock.internal.runtime.Proc;
import io.tuplock.internal.runtime.Step;
import io.tuplock.internal.runtime.WaitEvent;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

final class LogicalProc implements Proc {
    private final LogicalRuntime runtime;
    private final String name;
    private final RandomGenerator random;
    private @Nullable Coroutine coroutine;
    private @Nullable WaitEvent sleep;
    private boolean wakePending;
    private long deadline = NO_DEADLINE;
    private long actions;

    final List<LogicalLatch> latches = new ArrayList<>();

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
    public void charge(Step step, int times) {
        if (step == Step.TRANSACTION) {
            actions = 0;
        }
        runtime.listener().charged(this, step, times);
    }

    @Override
    public void charge(String variantStep, int times) {
        runtime.listener().charged(this, variantStep, times);
    }

    @Override
    public void work(long nanos) {
        runtime.listener().worked(this, nanos);
    }

    /** A backend that was not started is on the driver's own stack, so it runs the others while it sleeps. */
    @Override
    public boolean park(WaitEvent event, long deadlineNanos) {
        countAction();
        if (!latches.isEmpty()) {
            throw new AssertionError(name + " sleeps while it holds the latches " + latches);
        }
        if (!wakePending) {
            runtime.listener().willSleep(this, event);
            sleep = event;
            deadline = deadlineNanos;
            runtime.sleepers.add(this);
            if (coroutine != null) {
                coroutine.suspend();
            } else {
                driveUntilWoken();
            }
        }
        wakePending = false;
        return true;
    }

    private void driveUntilWoken() {
        try {
            runtime.await(() -> sleep == null);
        } finally {
            endSleep();
        }
    }

    @Override
    public void wake() {
        wakePending = true;
        endSleep();
    }

    void endSleep() {
        if (sleep != null) {
            sleep = null;
            runtime.sleepers.remove(this);
            if (coroutine != null) {
                runtime.makeReady(this);
            }
        }
    }

    /** Never under a latch, which is why no latch is ever contended. */
    void mayBeOvertaken() {
        if (latches.isEmpty() && coroutine != null && !coroutine.isAbandoned() && runtime.wantsSwitch()) {
            runtime.makeReady(this);
            coroutine.suspend();
        }
    }

    void countAction() {
        if (++actions == runtime.maxActions()) {
            throw new AssertionError(
                    name + " goes round in circles: one transaction has taken " + actions + " latches and sleeps");
        }
    }

    void begin(CoroutineGroup group, Runnable body) {
        if (coroutine != null) {
            throw new IllegalStateException(name + " is still in its last call");
        }
        coroutine = group.spawn(() -> {
            try {
                body.run();
            } finally {
                coroutine = null;
            }
        });
    }

    void resume() {
        Objects.requireNonNull(coroutine).resume();
    }

    boolean isWakePending() {
        return wakePending;
    }

    boolean sleepsOn(WaitEvent event) {
        return sleep == event;
    }

    long deadline() {
        return deadline;
    }

    @Override
    public String toString() {
        return sleep == null ? name : name + " from " + sleep.label();
    }
}
