package io.tuplock.variant;

import java.util.Objects;

/**
 * A variant's choices outside the steps on a row. Begin with {@link #postgres}, and replace what the variant changes.
 * Immutable. One object serves all the backends of a database at once.
 */
public final class Policies {
    private static final Policies POSTGRES = new Policies(Commit.POSTGRES);

    private final Commit commit;

    private Policies(Commit commit) {
        this.commit = commit;
    }

    /** What PostgreSQL 18 does. */
    public static Policies postgres() {
        return POSTGRES;
    }

    /** These policies, with another order of flushing the log and releasing locks. */
    public Policies withCommit(Commit commit) {
        return new Policies(Objects.requireNonNull(commit));
    }

    /** The order of flushing the log and releasing locks. */
    public Commit commit() {
        return commit;
    }
}
