package io.tuplock.internal.visibility;

/** A version as it is right now, whatever any snapshot says. Lockers make no difference. */
public enum DirtyVerdict {
    /** Its inserter aborted, or its updater has committed or is this transaction. */
    GONE,
    LIVE,
    /** It lives if its inserter, another transaction that is running, commits. */
    BEING_INSERTED,
    /** It lives if its updater, another transaction that is running, aborts. */
    BEING_UPDATED
}
