package io.tuplock.internal.index;

import io.tuplock.internal.tuple.HeapTuple;

/** How an index derives its key from a row. Index latches may be held, so it must not wait. */
public interface IndexKey {
    /** Makes {@code key} this row's key, or returns false if the index is partial and leaves the row out. */
    boolean form(HeapTuple row, IndexTuple key);

    /** Every column that the key reads. */
    int[] columns();

    /** Whether a foreign key could reference it: plain columns, not an expression. */
    default boolean isPlainColumns() {
        return true;
    }
}
