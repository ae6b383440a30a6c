package io.tuplock.internal.measure;

/** Carries failures from the thread that made a run to the one that waits for it. */
public final class Failures {
    private Failures() {}

    /** What a future's task threw, to be thrown on this thread. */
    public static RuntimeException unwrap(Exception wrapped) {
        if (wrapped.getCause() instanceof Error error) {
            throw error;
        }
        return wrapped.getCause() instanceof RuntimeException failure ? failure : new IllegalStateException(wrapped);
    }
}
