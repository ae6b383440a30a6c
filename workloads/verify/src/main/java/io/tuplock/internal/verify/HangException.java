package io.tuplock.internal.verify;

/** A run that neither ends nor takes a step. Its thread cannot be stopped, so the process should exit. */
public final class HangException extends RuntimeException {
    /** The search bounds a run's steps, but a loop that takes no step never gives it the chance. */
    static final int PATIENCE_SECONDS = 20;

    private static final long serialVersionUID = 1;

    HangException(String scenario) {
        super("one run of " + scenario + " has taken " + PATIENCE_SECONDS
                + " s; does the variant loop, or block outside its VariantRuntime?");
    }
}
