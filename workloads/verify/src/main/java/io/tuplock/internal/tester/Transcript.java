package io.tuplock.internal.tester;

import io.tuplock.internal.spec.Spec;

/** Hears the tester's output as it is made. */
@FunctionalInterface
public interface Transcript {
    /** Whole lines. */
    void print(String text);

    /** A step is about to be sent. */
    default void sending(Spec.Step step) {}

    /** A step or a block, such as "step a" or "setup", failed. The output has neither SQLSTATE nor position. */
    default void failed(String what, Reply.Failure failure) {}
}
