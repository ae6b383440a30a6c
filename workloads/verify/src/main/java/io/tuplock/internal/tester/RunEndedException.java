package io.tuplock.internal.tester;

import io.tuplock.internal.spec.SpecSource;
import org.jspecify.annotations.Nullable;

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
    private final transient @Nullable FailedQuery setup;

    RunEndedException(Cause cause, String message) {
        super(message);
        this.cause = cause;
        this.setup = null;
    }

    RunEndedException(FailedQuery setup) {
        super(setup.report());
        this.cause = Cause.SPEC;
        this.setup = setup;
    }

    public Cause cause() {
        return cause;
    }

    /** One line, which names the file. */
    public String describe(SpecSource source) {
        return setup != null
                ? setup.describe(source)
                : source.file() + ": " + String.valueOf(getMessage()).strip().replace("\n", "; ");
    }
}
