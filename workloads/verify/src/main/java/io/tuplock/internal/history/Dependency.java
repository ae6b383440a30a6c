package io.tuplock.internal.history;

/** Why one transaction must come before another. */
enum Dependency {
    WRITE_WRITE("ww"),
    WRITE_READ("wr"),
    /** The same client ran both, in this order. */
    SESSION("session"),
    /** The second replaced a version that the first kept locked until it committed. */
    LOCK_WRITE("lock"),
    /** The second replaced a version that is in the first's snapshot. Kept only for REPEATABLE READ. */
    READ_WRITE("rw");

    final String label;

    Dependency(String label) {
        this.label = label;
    }
}
