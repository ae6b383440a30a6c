package io.tuplock.variant;

import io.tuplock.model.TmResult;

/**
 * Patch 0002: the update call already holds the old version's ctid and updater, so it asks for its lazy slot and walks
 * on from there. That saves the heap_lock_tuple call, and its two page locks, that would only learn them again.
 */
class LockInUpdate implements Variant {
    @Override
    public String name() {
        return "lock-in-update";
    }

    @Override
    public String description() {
        return "the update call itself locks the last version, into a lazy slot";
    }

    @Override
    public TmResult onConflict(RowChange row) {
        row.makeSlot();
        return followChain(row);
    }
}
