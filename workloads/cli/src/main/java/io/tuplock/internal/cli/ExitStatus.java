package io.tuplock.internal.cli;

import io.tuplock.internal.results.Results;

/** What the process tells its caller. */
final class ExitStatus {
    static final int DONE = 0;
    /** A check found a fault, in a variant or in tuplock itself. */
    static final int FAULT = 1;

    static final int BAD_INPUT = 2;

    /** What a shell reports after Ctrl-C. */
    static final int INTERRUPTED = 130;

    private ExitStatus() {}

    static int of(Results results) {
        if (results.hasIncomparable()) {
            return FAULT;
        }
        return results.complete() ? DONE : INTERRUPTED;
    }
}
