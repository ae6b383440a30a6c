package io.tuplock.internal.runtime;

import java.util.Locale;

/**
 * A unit of work that the engine charges, at the place where it happens: work done under a page lock is charged while
 * the lock is held. No step includes another, nor the latches that it takes, which the runtime sees for itself.
 */
public enum Step {
    /** Finding a page, pinning it, and later unpinning it. */
    PIN,
    FETCH,
    LOCK_FINDS_UPDATED,
    LOCK_ROW,
    /** heap_update or heap_delete, up to the point where it must wait or fail. */
    UPDATE_FINDS_UPDATED,
    UPDATE_ROW,
    DELETE_ROW,
    INSERT_ROW,
    SLOT_CREATE,
    RECHECK_START,
    RECHECK,
    /** The backend's own record of a lock that is in the shared lock table: making it, and later dropping it. */
    HEAVYWEIGHT_LOCK,
    /** Entering a lock in the shared lock table, or taking it out, under the partition's lock. */
    LOCK_TABLE,
    /** Looking at one waiter, when a lock is released. */
    LOCK_WAITER,
    TABLE_LOCK_FAST_PATH,
    SNAPSHOT,
    /** One entry of the proc array, read for a snapshot, the horizon or a running check. */
    SNAPSHOT_PER_TRANSACTION,
    INDEX_LOOKUP,
    INDEX_INSERT,
    /** One more entry read from a leaf. A killed one costs as much as an empty line. */
    INDEX_ENTRY,
    SCAN_PAGE,
    SCAN_VERSION,
    /** A line pointer that is dead, unused or a redirect. A table that updates have left behind has little else. */
    SCAN_EMPTY_LINE,
    SCAN_VISIBLE_ROW,
    /** An operator or function of an expression, beyond the one that the step for its row includes. */
    OPERATOR,
    /** Copying a row into a sort, a hash table or a store, and later out of it. */
    HOLD_ROW,
    SORT_COMPARISON,
    /** Finding a row's key among those of a join or a grouping. */
    HASH_LOOKUP,
    /** Bringing two rows together, and testing one comparison. */
    JOIN_PAIR,
    /** Adding one row to one aggregate. */
    AGGREGATE_ROW,
    PRUNE_VERSION,
    /** A version that a prune keeps, and passes again as it compacts the page. */
    PRUNE_KEPT_VERSION,
    MULTIXACT_CREATE,
    MULTIXACT_READ,
    EXTEND_PAGE,
    /** What comes before a statement's snapshot: its parameters, its cached plan and its portal. */
    BIND,
    /** Starting a statement's executor, after its snapshot. */
    STATEMENT,
    /** Ending it, with its rows locked. */
    STATEMENT_END,
    /** Ending a transaction, with what it cost to begin it. Its xid lock is charged apart. */
    TRANSACTION;

    /** The name in cost profiles. */
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
