package io.tuplock.internal.history;

import java.util.function.ToLongFunction;
import org.agrona.collections.Hashing;
import org.jspecify.annotations.Nullable;

/** Finds a write by row and version. The writes are their own keys, which saves a map entry for each of millions. */
final class VersionIndex {
    private final @Nullable Operation[] slots;
    private final ToLongFunction<Operation> versionOf;

    VersionIndex(int writes, ToLongFunction<Operation> versionOf) {
        this.slots = new Operation[Integer.highestOneBit(writes + 1) << 2];
        this.versionOf = versionOf;
    }

    @Nullable
    Operation get(long row, long version) {
        return slots[slot(row, version)];
    }

    /** Returns the write that was there first, if any. */
    @Nullable
    Operation putIfAbsent(Operation write) {
        int slot = slot(write.row, versionOf.applyAsLong(write));
        Operation earlier = slots[slot];
        if (earlier == null) {
            slots[slot] = write;
        }
        return earlier;
    }

    private int slot(long row, long version) {
        int mask = slots.length - 1;
        for (int slot = Hashing.hash(row * 0x9E3779B97F4A7C15L + version, mask); ; slot = (slot + 1) & mask) {
            Operation write = slots[slot];
            if (write == null || (write.row == row && versionOf.applyAsLong(write) == version)) {
                return slot;
            }
        }
    }
}
