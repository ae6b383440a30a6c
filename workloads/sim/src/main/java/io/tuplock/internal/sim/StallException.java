package io.tuplock.internal.sim;

/** Every backend sleeps, and nothing is left that could wake one. The message says who waits for whom. */
public final class StallException extends IllegalStateException {
    private static final long serialVersionUID = 1;

    StallException(String report) {
        super(report);
    }
}
