package io.tuplock.model;

/** A transaction's isolation level. SERIALIZABLE is not modelled; a later release may add it. */
public enum Isolation {
    /** A snapshot per statement. A row that was updated meanwhile is locked and rechecked. */
    READ_COMMITTED,
    /** One snapshot, taken by the first statement. A row that was updated meanwhile raises 40001. */
    REPEATABLE_READ
}
