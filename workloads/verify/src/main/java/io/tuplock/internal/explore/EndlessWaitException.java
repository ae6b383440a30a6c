package io.tuplock.internal.explore;

/** A backend had to wait before the search began or after it ended, when nobody else runs. */
public final class EndlessWaitException extends RuntimeException {
    private static final long serialVersionUID = 1;

    EndlessWaitException(String backend) {
        super(backend + " would wait for ever, outside the search");
    }
}
