package io.tuplock.internal.workload;

/** A run went wrong, so it gives no figure. The command line prints the message and exits with status 1. */
public final class CheckFailedException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public CheckFailedException(String message) {
        super(message);
    }

    public CheckFailedException(String message, Throwable cause) {
        super(message, cause);
    }
}
