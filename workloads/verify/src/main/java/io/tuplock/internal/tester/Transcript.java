package io.tuplock.internal.tester;

/** Hears the tester's output as it is made. */
@FunctionalInterface
public interface Transcript {
    /** Whole lines. */
    void print(String text);

    /** A step ended with an error, which has been printed without its SQLSTATE or position. */
    default void failed(String step, Reply.Failure failure) {}
}
