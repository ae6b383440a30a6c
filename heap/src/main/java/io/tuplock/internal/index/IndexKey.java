package io.tuplock.internal.index;

import io.tuplock.internal.tuple.HeapTuple;

/** How an index derives its key from a row. Index and page latches may be held, so it must not wait. */
public interface IndexKey {
    boolean hasNull(HeapTuple tuple);

    /** The same in every run, for a key without NULLs. */
    int hash(HeapTuple tuple);

    boolean equal(HeapTuple a, HeapTuple b);

    /** Every column that the key reads. */
    int[] columns();

    /** Whether a foreign key could reference it: plain columns, not an expression. */
    default boolean isPlainColumns() {
        return true;
    }
}
