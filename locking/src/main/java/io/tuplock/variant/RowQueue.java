package io.tuplock.variant;

import io.tuplock.model.RowLockMode;

/**
 * A backend that is about to sleep until a version's holders end. Valid only during the call that it is passed to, and
 * on that thread.
 */
public interface RowQueue {
    /** This backend's state, locks and counters. */
    VariantRuntime runtime();

    /** Whether an UPDATE or DELETE waits, and not a SELECT ... FOR. */
    boolean isForWrite();

    /** The table, as in {@link VersionCursor#tableId}. */
    int tableId();

    /** The version, as in {@link VersionCursor#tid}. */
    long tid();

    /** The lock that the backend wants on the row. */
    RowLockMode mode();

    /** Queues for the heavyweight lock on this version. The engine releases it when its heap call returns. */
    void takeTupleLock();
}
