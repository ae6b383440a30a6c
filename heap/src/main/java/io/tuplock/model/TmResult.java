package io.tuplock.model;

/** What an attempt to change or lock one row version found, as in PostgreSQL's TM_Result. */
public enum TmResult {
    OK,
    /** The version cannot be seen by this command at all. */
    INVISIBLE,
    /** This transaction has already updated or deleted it, in this command or a later one. */
    SELF_MODIFIED,
    /** A committed transaction has replaced it with a newer version. */
    UPDATED,
    /** A committed transaction has deleted it. */
    DELETED,
    /** A running transaction is changing it or has locked it. */
    BEING_MODIFIED,
    /** Locking it would mean waiting, and the request was SKIP LOCKED. */
    WOULD_BLOCK
}
