package io.tuplock.internal.runtime;

/**
 * A lightweight lock (LWLock): shared or exclusive, not reentrant, with no deadlock detection.
 *
 * <p>Latches are taken in the order of {@link LatchKind}. Nobody parks while holding one.
 */
public interface Latch {
    void acquireShared(Proc proc);

    /** The same, for a scan whose snapshot fixes what it will find on the page, whenever it looks. */
    default void acquireSharedToScan(Proc proc) {
        acquireShared(proc);
    }

    void acquireExclusive(Proc proc);

    /** Takes the latch exclusively if it is free right now. It never waits, so it may go against the order. */
    boolean tryAcquireExclusive(Proc proc);

    /** The same, for a page whose pins are counted next. A runtime that knows of another pin may refuse at once. */
    default boolean tryAcquireForCleanup(Proc proc) {
        return tryAcquireExclusive(proc);
    }

    /** Announces a look at what the latch guards, made without it. Only the search over schedules cares. */
    default void beforeUnlatchedRead(Proc proc) {}

    /** Announces that a holder of the shared latch writes a hint. Only the search over schedules cares. */
    default void beforeHint(Proc proc) {}

    /** Announces that PostgreSQL takes this latch here for a moment, for work that tuplock can skip. Only a model cares. */
    default void pass(Proc proc, boolean exclusive) {}

    /** Announces that PostgreSQL would look this page up, under a buffer mapping lock. Only a model of caches cares. */
    default void beforeLookup(Proc proc) {}

    /** Announces that the holder goes through a page's versions, and not just one. Only a model of caches cares. */
    default void beforeWalk(Proc proc) {}

    /** Announces that the exclusive holder has changed so many more cache lines of the page, like MarkBufferDirty. Only a model of caches cares. */
    default void markDirty(int lines) {}

    void releaseShared(Proc proc);

    void releaseExclusive(Proc proc);
}
