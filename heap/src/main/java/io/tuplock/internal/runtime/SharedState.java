package io.tuplock.internal.runtime;

/**
 * Shared state that is read and written with atomics, outside any latch. Announcing an access just before making it
 * lets a deterministic runtime switch backends there, and a model charge for the cache line.
 */
public interface SharedState {
    enum Kind {
        /** A page's pin count. The id is that of the page's latch, with which it shares a cache line. */
        PIN_COUNT,
        /** The number of pages in one table. */
        TABLE_SIZE,
        /** The oldest xids that the backends' snapshots need, as one object. */
        BACKEND_XMIN,
        /** One backend's cancel flag. */
        CANCEL,
        /** The counts of strong table locks, which close the fast path. */
        STRONG_LOCKS,
        /** How far the log has been flushed. */
        WAL_FLUSHED,
        /** What a variant's policies see of other transactions: their ages and priorities, and who blocks whom. */
        CONTENDERS
    }

    void beforeRead(Proc proc);

    /** As {@link #beforeRead}, for state that is spread over so many cache lines. */
    default void beforeReadOf(Proc proc, int lines) {
        beforeRead(proc);
    }

    void beforeWrite(Proc proc);
}
