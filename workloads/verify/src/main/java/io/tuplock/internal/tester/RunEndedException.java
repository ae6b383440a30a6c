package io.tuplock.internal.tester;

/** The spec cannot go on. The message is in whole lines, and is isolationtester's where that has one. */
public final class RunEndedException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public enum Cause {
        /** A setup block failed, or something waits for ever. */
        SPEC,
        /** A permutation left the heap unsound. */
        DAMAGE
    }

    private final Cause cause;

    RunEndedException(Cause cause, String message) {
        super(message);
        this.cause = cause;
    }

    public Cause cause() {
        return cause;
    }

    /** The message as one line. */
    public String summary() {
        return String.valueOf(getMessage()).strip().replace("\n", "; ");
    }
}
