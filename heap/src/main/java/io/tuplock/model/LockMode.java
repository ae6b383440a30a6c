package io.tuplock.model;

/** The eight modes of a heavyweight lock, weakest first. */
public enum LockMode {
    ACCESS_SHARE("AccessShareLock", "       x"),
    ROW_SHARE("RowShareLock", "      xx"),
    ROW_EXCLUSIVE("RowExclusiveLock", "    xxxx"),
    SHARE_UPDATE_EXCLUSIVE("ShareUpdateExclusiveLock", "   xxxxx"),
    SHARE("ShareLock", "  xx xxx"),
    SHARE_ROW_EXCLUSIVE("ShareRowExclusiveLock", "  xxxxxx"),
    EXCLUSIVE("ExclusiveLock", " xxxxxxx"),
    ACCESS_EXCLUSIVE("AccessExclusiveLock", "xxxxxxxx");

    private final String label;
    /** One column per mode, in the order above. */
    private final String conflicts;

    LockMode(String label, String conflicts) {
        this.label = label;
        this.conflicts = conflicts;
    }

    /** The name in pg_locks. */
    public String label() {
        return label;
    }

    /** Whether two transactions must not hold these modes on one object at once. */
    public boolean conflictsWith(LockMode other) {
        return conflicts.charAt(other.ordinal()) == 'x';
    }
}
