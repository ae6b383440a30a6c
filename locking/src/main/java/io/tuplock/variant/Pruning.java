package io.tuplock.variant;

/** The policy that decides when a scan or a lookup prunes the page that it has come to. Vacuum always does. */
@FunctionalInterface
public interface Pruning {
    /** Only when the page is short of room. */
    Pruning POSTGRES = page -> page.hasDeadVersions() && page.isShortOfRoom();

    /**
     * Whether to prune. After a yes the engine tries for the cleanup lock, which it gets only if nobody else has the page
     * pinned, and then asks again under that lock. The page loses only what nobody can see.
     */
    boolean prunes(Visit page);

    /**
     * A page on which something has been updated or deleted since it was last pruned. At the first asking it is not
     * locked, so an answer may be out of date. Valid only during the call.
     */
    interface Visit {
        /** This backend's state, counters and clock. Its locks may not be used. */
        VariantRuntime runtime();

        /** The table, as in {@link VersionCursor#tableId}. */
        int tableId();

        /** The page's number in the table. */
        int block();

        /** Whether pd_prune_xid is behind the horizon. Asking may compute the horizon, which takes ProcArrayLock. */
        boolean hasDeadVersions();

        /** Whether an update has found it full, or less is free than a tenth of it or than the fillfactor reserves. */
        boolean isShortOfRoom();

        /** The bytes that a new version could take. */
        int freeSpace();
    }
}
