package io.tuplock.variant;

/** Patch 0001: the version that was just locked is in the recheck slot, so it is not fetched a second time. */
final class NoRefetch implements Variant {
    @Override
    public String name() {
        return "no-refetch";
    }

    @Override
    public String description() {
        return "the version just locked is not fetched a second time";
    }

    @Override
    public void loadOldVersion(RowChange row) {
        // The slot lasts for the statement, so that it is filled says nothing about this row.
        if (row.wasLocked()) {
            row.copyOldVersion();
        } else {
            row.fetchOldVersion();
        }
    }
}
