package io.tuplock.variant;

import io.tuplock.internal.table.PageChooser;

/** The policy that decides which page gets a new version. An update that leaves its page is not HOT. */
@FunctionalInterface
public interface Placement {
    /** PostgreSQL's search: the page that this backend last used, the free space map, the last page, a new page. */
    int SEARCH = PageChooser.SEARCH;

    /** A page added to the end of the table. */
    int NEW_PAGE = PageChooser.NEW_PAGE;

    /** An update stays on its page if it fits. */
    Placement POSTGRES = version -> version.fitsOldPage() ? version.oldPage() : SEARCH;

    /**
     * Chooses a page. For an update it runs under the old page's exclusive lock, so it must be short.
     *
     * @return a block number, {@link #SEARCH} or {@link #NEW_PAGE}. The old page need only have room for the version.
     *     Any other block must also keep free what the table's fillfactor reserves. If it has too little room, the free
     *     space map is asked for another
     */
    int choose(NewVersion version);

    /** A version that an INSERT or an UPDATE is about to store. Valid only during the call. */
    interface NewVersion {
        /** This backend's state, counters and clock. Its locks may not be used. */
        VariantRuntime runtime();

        /** The table, as in {@link VersionCursor#tableId}. */
        int tableId();

        /** The number of pages that the table has. */
        int pageCount();

        /** The bytes that it will take. */
        int length();

        /** Whether it replaces another version. */
        boolean isUpdate();

        /** The block of the version that it replaces, or {@link #SEARCH} for an insert. */
        int oldPage();

        /** The bytes that are free on that page, or 0 for an insert. */
        int freeSpaceOnOldPage();

        /** Whether it is an update, and that page has room for it. */
        boolean fitsOldPage();
    }
}
