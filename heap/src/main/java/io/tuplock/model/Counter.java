package io.tuplock.model;

import java.util.Locale;

/** What each backend counts, exactly. Later releases may add counters at the end, so a switch needs a default. */
public enum Counter {
    /** Calls of heap_update, not restarts inside one. */
    HEAP_UPDATE,
    /** Calls of heap_delete. */
    HEAP_DELETE,
    /** Calls of heap_lock_tuple. */
    HEAP_LOCK_TUPLE,
    /** Versions fetched on the way to the last one. */
    CHAIN_FETCH,
    /** The executor's fetches by TID. */
    FETCH_ROW_VERSION,
    /** Tests of a statement's conditions on a later version. */
    EPQ_RECHECK,
    /** Recheck slots made. SELECT ... FOR makes one even without a conflict. */
    EPQ_SLOT_CREATE,
    /** Requests for the tuple lock. */
    TUPLE_LOCK,
    /** Calls of XactLockTableWait. */
    XACT_WAIT,
    /** Calls of MultiXactIdWait. */
    MULTIXACT_WAIT,
    /** Exclusive page locks inside the calls above. Those of scans, inserts and vacuum are not counted. */
    BUFFER_LOCK_EXCLUSIVE,
    /** Shared page locks inside the calls above. */
    BUFFER_LOCK_SHARED,
    /** Recheck plans started: at most one per statement. */
    EPQ_START,
    /** Versions fetched while locking successors. */
    SUCCESSOR_FETCH,
    /** Waits for an updater on the way to the last version. */
    CHAIN_WAIT,
    /** Requests for the tuple lock that had to sleep. */
    TUPLE_LOCK_SLEEP,
    /** Waits for a transaction that had to sleep. */
    XACT_SLEEP,
    /** Calls of heap_update or heap_delete that found the row updated by a committed transaction: the conflicts. */
    TM_UPDATED,
    ROWS_INSERTED,
    ROWS_UPDATED,
    /** Those updates that needed no index entry. */
    ROWS_HOT_UPDATED,
    ROWS_DELETED,
    PAGES_SCANNED,
    /** Prunes that changed a page. */
    PRUNES,
    VERSIONS_PRUNED,
    MULTIXACTS_CREATED,
    /** The members of the multixacts created. */
    MULTIXACT_MEMBERS,
    COMMITS,
    ROLLBACKS,
    DEADLOCKS,
    /** Records inserted in the log. The end of a transaction that has an xid is one, even with unlogged tables. */
    WAL_RECORDS,
    /** Flushes of the log that this backend did itself. Each may serve the commits of others too. */
    WAL_FLUSHES,
    /** Requests for a lock of the variant's own that had to sleep. */
    VARIANT_LOCK_SLEEP;

    /** The name in tables and files, such as {@code heap_lock_tuple}. */
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
