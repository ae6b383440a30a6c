package io.tuplock.variant;

/**
 * One row that an UPDATE or DELETE is changing. The cursor starts on the version that the scan found. Like any {@link
 * VersionCursor}, it is valid only during the call that it is passed to, and on that thread.
 */
public interface RowChange extends VersionCursor {
    /** Whether the write is a heap_delete: a DELETE, or an UPDATE that moves the row to another partition. */
    boolean isDelete();

    /** In {@link Variant#afterRow}: whether the version under the cursor was updated or deleted, and not skipped. */
    boolean wasWritten();

    /** In {@link Variant#afterRow}: the version that an update made in this table, or else 0, which is no TID. */
    long newTid();

    /** Starts the recheck plan, unless this statement already has. */
    void startRecheck();

    /** Tests the statement's conditions on the version in the recheck slot, starting the plan if need be. */
    boolean recheck();

    /** Whether this row, and not an earlier one of the statement, met a conflict and has its version in the slot. */
    boolean wasLocked();

    /** Whether the recheck slot holds a version, of whichever row. */
    boolean isSlotFilled();

    /** Gets the old version by fetching the cursor's TID, under one shared page lock. */
    void fetchOldVersion();

    /** Gets the old version from the recheck slot. Throws {@link IllegalStateException} if that is empty. */
    void copyOldVersion();
}
