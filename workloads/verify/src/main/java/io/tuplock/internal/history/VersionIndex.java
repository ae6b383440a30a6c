package io.tuplock.internal.history;

import java.util.function.ToLongFunction;
import org.agrona.collections.Hashing;
import org.jspecify.annotations.Nullable;

/** Finds a write by row and version. The writes are their own keys, which saves a map entry for each of millions. */
final class VersionIndex {
    private final @Nullable RowAccess[] slots;
    private final ToLongFunction<RowAccess> versionOf;

    VersionIndex(int writes, ToLongFunction<RowAccess> versionOf) {
        this.slots = new RowAccess[Integer.highestOneBit(writes + 1) << 2];
        this.versionOf = versionOf;
    }

    @Nullable
    RowAccess get(long row, long version) {
        return slots[slot(row, version)];
    }

    /** Returns the write that was there first, if any. */
    @Nullable
    RowAccess putIfAbsent(RowAccess write) {
        int slot = slot(write.row, versionOf.applyAsLong(write));
        RowAccess earlier = slots[slot];
        if (earlier == null) {
            slots[slot] = write;
        }
        return earlier;
    }

    private int slot(long row, long version) {
        int mask = slots.length - 1;
        for (int slot = Hashing.hash(row * 0x9E3779B97F4A7C15L + version, mask); ; slot = (slot + 1) & mask) {
            RowAccess write = slots[slot];
            if (write == null || (write.row == row && versionOf.applyAsLong(write) == version)) {
                return slot;
            }
        }
    }
}
