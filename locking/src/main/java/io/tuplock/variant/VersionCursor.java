package io.tuplock.variant;

import io.tuplock.model.RowLockMode;
import io.tuplock.model.TmResult;

/**
 * A position in one row's chain of versions, and the steps that can be taken there. It belongs to one backend, and is
 * valid only during the call that it is passed to. No page is locked between steps, so other backends run meanwhile.
 *
 * <p>A step throws {@link IllegalStateException} once the backend has left the row, on another thread, or inside {@link
 * VariantRuntime#shared}.
 */
public interface VersionCursor {
    /** What {@link #fetch} saw. */
    enum Fetched {
        /** No version is stored there any more. */
        MISSING,
        /** Nobody has replaced it, though it may be locked. */
        LIVE,
        /** A running transaction has updated or deleted it. */
        BEING_UPDATED,
        /** It was updated or deleted by a committed transaction, or by this one. */
        SUPERSEDED
    }

    /** This backend's state, locks and counters. */
    VariantRuntime runtime();

    /** A number that tells this table, or partition, from the others. */
    int tableId();

    /** The version that the cursor is on: a TID, which {@link io.tuplock.Tids} takes apart. */
    long tid();

    /** The lock that the statement needs on the row. */
    RowLockMode mode();

    /** Makes the statement's recheck slot, unless it has one. This is the lazy slot: nothing is made until asked for. */
    void makeSlot();

    /**
     * Calls heap_lock_tuple on this version, which waits for its holders behind the tuple lock.
     *
     * @return OK with the version in the recheck slot, which is made if need be; UPDATED or DELETED if a transaction
     *     has committed that, even during the wait; SELF_MODIFIED; or WOULD_BLOCK under SKIP LOCKED
     */
    TmResult lock(RowLockMode mode);

    /** Puts this version in the recheck slot without locking it, by a fetch that counts as fetch_row_version. */
    void read();

    /**
     * Moves to the ctid that the last write, lock or fetch saw, and remembers that version's updater. Returns false,
     * without moving, if the ctid points at the version itself.
     */
    boolean advance();

    /**
     * Looks at this version under one shared page lock.
     *
     * @throws io.tuplock.model.TuplockException 40001 if the row has moved to another partition
     */
    Fetched fetch();

    /** Whether the fetched version was made by the updater of the one before. If not, its line holds another row. */
    boolean isMadeByPriorUpdater();

    /** Whether this very command, or a later one of this transaction, made the fetched version. */
    boolean isMadeByThisCommand();

    /**
     * Waits for the transaction that made {@link #fetch} say BEING_UPDATED, without the tuple lock.
     *
     * @return false if the statement says SKIP LOCKED and would have to wait
     */
    boolean awaitUpdater();
}
