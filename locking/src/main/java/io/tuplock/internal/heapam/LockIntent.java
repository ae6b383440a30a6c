package io.tuplock.internal.heapam;

/** Why heap_lock_tuple is called, which decides how far the lock has to reach. */
public enum LockIntent {
    /** To update or delete this very version next. If it has a successor, the caller moves on by itself. */
    WRITE,
    /** To hold the row, as SELECT ... FOR does. The lock must also be on whichever later version ends up live. */
    HOLD
}
