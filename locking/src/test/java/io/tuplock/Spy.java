package io.tuplock;

import io.tuplock.internal.logical.LogicalListener;
import io.tuplock.internal.runtime.LatchKind;
import io.tuplock.internal.runtime.Proc;
import io.tuplock.internal.runtime.SharedState;
import io.tuplock.internal.runtime.Step;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Notes what each backend of a story tells its runtime, and lets a test intrude between two latches. */
final class Spy implements LogicalListener {
    private static final String[] LABELS =
            Arrays.stream(Step.values()).map(Step::label).toArray(String[]::new);

    private final Map<Proc, Notes> notes = new HashMap<>();
    private Runnable intruder;
    private LatchKind intrusionKind;
    private int releasesBeforeIntrusion;

    static final class Notes {
        /** What the backend was charged for, by the names in cost profiles. */
        final Map<String, Integer> charges = new HashMap<>();
        /** Its accesses to what no latch guards, in order; null unless a test listens. */
        List<String> announced;

        long workNanos;
    }

    Notes on(Proc proc) {
        return notes.computeIfAbsent(proc, unused -> new Notes());
    }

    /** Runs an action right after the nth exclusive latch of a kind, from now, has been released. */
    void afterRelease(LatchKind kind, int nth, Runnable action) {
        intrusionKind = kind;
        releasesBeforeIntrusion = nth;
        intruder = action;
    }

    @Override
    public void charged(Proc proc, Step step, int times) {
        on(proc).charges.merge(LABELS[step.ordinal()], times, Integer::sum);
    }

    @Override
    public void charged(Proc proc, String variantStep, int times) {
        on(proc).charges.merge("variant." + variantStep, times, Integer::sum);
    }

    @Override
    public void worked(Proc proc, long nanos) {
        on(proc).workNanos += nanos;
    }

    @Override
    public void willRead(Proc proc, SharedState.Kind kind) {
        announce(proc, "reads", kind);
    }

    @Override
    public void willWrite(Proc proc, SharedState.Kind kind) {
        announce(proc, "writes", kind);
    }

    @Override
    public void willPeek(Proc proc, LatchKind kind) {
        announce(proc, "peeks", kind);
    }

    @Override
    public void releasedExclusive(Proc proc, LatchKind kind) {
        if (kind == intrusionKind && --releasesBeforeIntrusion == 0) {
            intruder.run();
        }
    }

    private void announce(Proc proc, String access, Enum<?> kind) {
        if (on(proc).announced != null) {
            on(proc).announced.add(access + " " + kind);
        }
    }
}
