package io.tuplock.internal.table;

import io.tuplock.internal.tuple.HeapTuple;

/** The versions that a snapshot sees and a filter accepts, one at a time. A scan object can be opened again. */
public interface TableScan {
    /** Moves to the next version. At the end it closes the scan and returns false. */
    boolean next();

    /** The current version. Its page is pinned, not locked, until the next call of {@link #next} or {@link #close}. */
    HeapTuple tuple();

    /** Drops the pin. After an error that is not needed. */
    void close();
}
