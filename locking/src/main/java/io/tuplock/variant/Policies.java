package io.tuplock.variant;

/**
 * A variant's choices outside the steps on a row. Begin with {@link #postgres}, and replace what the variant changes.
 * Immutable. One object serves all the backends of a database at once.
 */
public final class Policies {
    private static final Policies POSTGRES = new Policies();

    private Policies() {}

    /** What PostgreSQL 18 does. */
    public static Policies postgres() {
        return POSTGRES;
    }
}
