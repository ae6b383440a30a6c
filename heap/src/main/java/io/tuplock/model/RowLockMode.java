package io.tuplock.model;

/** The four row lock modes, weakest first. */
public enum RowLockMode {
    /** FOR KEY SHARE, and foreign key checks. */
    KEY_SHARE,
    /** FOR SHARE. */
    SHARE,
    /** FOR NO KEY UPDATE, and an UPDATE that changes no key. */
    NO_KEY_EXCLUSIVE,
    /** FOR UPDATE, DELETE, and an UPDATE that changes a key. */
    EXCLUSIVE;

    /** Whether two transactions must not hold these modes on one row at once. */
    public boolean conflictsWith(RowLockMode other) {
        // The conflict table is a triangle: each step up in strength conflicts with one more mode.
        return ordinal() + other.ordinal() >= EXCLUSIVE.ordinal();
    }

    /** Whether this mode is {@code other} or a stronger one. */
    public boolean isAtLeast(RowLockMode other) {
        return compareTo(other) >= 0;
    }
}
