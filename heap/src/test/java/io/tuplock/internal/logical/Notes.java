package io.tuplock.internal.logical;

import io.tuplock.internal.runtime.LatchKind;
import io.tuplock.internal.runtime.Proc;
import io.tuplock.internal.runtime.SharedState;
import io.tuplock.internal.runtime.Step;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** What the backends of a {@link LogicalRuntime} have told it since the notes were last cleared. */
public final class Notes implements LogicalListener {
    public final Map<Step, Integer> charges = new EnumMap<>(Step.class);
    public final List<String> accesses = new ArrayList<>();

    /** A runtime that reports here, and on which an endless retry or a latch that is never released fails at once. */
    public LogicalRuntime newRuntime() {
        LogicalRuntime runtime = LogicalRuntime.inOrder();
        runtime.limitActions(1_000_000);
        runtime.listen(this);
        return runtime;
    }

    /** Clears the notes, and does some work. */
    public Notes of(Runnable work) {
        charges.clear();
        accesses.clear();
        work.run();
        return this;
    }

    @Override
    public void charged(Proc proc, Step step, int times) {
        if (times != 0) {
            charges.merge(step, times, Integer::sum);
        }
    }

    @Override
    public void willRead(Proc proc, SharedState.Kind kind) {
        accesses.add("reads " + kind);
    }

    @Override
    public void willWrite(Proc proc, SharedState.Kind kind) {
        accesses.add("writes " + kind);
    }

    @Override
    public void willPeek(Proc proc, LatchKind kind) {
        accesses.add("peeks " + kind);
    }
}
