package io.tuplock.model;

/** What a row lock request does when it would have to wait. */
public enum WaitPolicy {
    WAIT,
    /** Raises 55P03. */
    NOWAIT,
    /** Leaves the row out. */
    SKIP_LOCKED
}
