package io.tuplock.internal.backend;

import io.tuplock.internal.runtime.Proc;
import io.tuplock.internal.wal.BackendLog;

/**
 * What every commit policy must keep: no client is told that it has committed before the log holds its own commit, and
 * every commit whose effects it saw. Commits made with synchronous_commit off are exempt, as in PostgreSQL.
 */
public final class DurabilityCheck {
    /** A variant was about to break that promise. The transaction has committed all the same. */
    public static final class Violation extends IllegalStateException {
        private static final long serialVersionUID = 1;

        private Violation(String message) {
            super(message);
        }
    }

    private final Proc proc;
    private final BackendLog log;

    DurabilityCheck(Proc proc, BackendLog log) {
        this.proc = proc;
        this.log = log;
    }

    void beforeAnswer(long ownRecord, long latestSeen) {
        require(ownRecord, "its own commit");
        require(latestSeen, "a commit whose effects it saw");
    }

    private void require(long position, String what) {
        if (!log.isFlushed(position)) {
            throw new Violation(proc.name() + " was told that it had committed before the log held " + what);
        }
    }
}
