package io.tuplock.internal.tester;

import io.tuplock.internal.spec.Spec;

/** Hears the tester's output as it is made. */
@FunctionalInterface
public interface Transcript {
    /** Whole lines. */
    void print(String text);

    /** A step is about to be sent. */
    default void sending(Spec.Step step) {}

    /** A step or a teardown block failed, and that has been printed. */
    default void failed(FailedQuery query) {}
}
