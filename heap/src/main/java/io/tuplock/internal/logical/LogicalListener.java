package io.tuplock.internal.logical;

import io.tuplock.internal.runtime.LatchKind;
import io.tuplock.internal.runtime.Proc;
import io.tuplock.internal.runtime.SharedState;
import io.tuplock.internal.runtime.Step;
import io.tuplock.internal.runtime.WaitEvent;

/** Hears what backends tell a {@link LogicalRuntime}. Each call comes on the backend that it names. */
public interface LogicalListener {
    LogicalListener NONE = new LogicalListener() {};

    default void willSleep(Proc proc, WaitEvent event) {}

    default void charged(Proc proc, Step step, int times) {}

    default void charged(Proc proc, String variantStep, int times) {}

    default void worked(Proc proc, long nanos) {}

    default void willRead(Proc proc, SharedState.Kind kind) {}

    default void willWrite(Proc proc, SharedState.Kind kind) {}

    /** The backend is about to look at what a latch guards, without taking it. */
    default void willPeek(Proc proc, LatchKind kind) {}

    default void releasedExclusive(Proc proc, LatchKind kind) {}
}
