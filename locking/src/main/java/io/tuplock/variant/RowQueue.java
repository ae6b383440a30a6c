package io.tuplock.variant;

import io.tuplock.model.RowLockMode;

/** A backend that is about to sleep until a version's holders end. Valid only during the call that it is passed to. */
public interface RowQueue {
    VariantRuntime runtime();

    /** Whether an UPDATE or DELETE waits, and not a SELECT ... FOR. */
    boolean isForWrite();

    int tableId();

    /** The version, as in {@link VersionCursor#tid}. */
    long tid();

    RowLockMode mode();

    /** Queues for the heavyweight lock on this version. The engine releases it when its heap call returns. */
    void takeTupleLock();
}
