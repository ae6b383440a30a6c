package io.tuplock.internal.explore;

/** The same choices did not lead to the same place: something in the run depends on more than the schedule. */
public final class DivergedException extends RuntimeException {
    private static final long serialVersionUID = 1;

    DivergedException(int transition) {
        super("a second run of the same schedule went another way at step " + transition);
    }
}
