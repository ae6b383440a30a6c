package io.tuplock.internal.lmgr;

import org.agrona.collections.Hashing;
import org.jspecify.annotations.Nullable;

/** Something that is filed under the name of a lockable object, in a {@link TagTable}. */
abstract class Tagged<T extends Tagged<T>> {
    LockKind kind = LockKind.RELATION;
    int space;
    long key;
    int hash;

    /** The next in its bucket, or in the free list. */
    @Nullable
    T next;

    static int hash(LockKind kind, int space, long key) {
        long tag = key + ((long) space << 40) + ((long) kind.ordinal() << 60);
        return Hashing.hash(tag);
    }

    final String describe() {
        return kind.describe(space, key);
    }
}
