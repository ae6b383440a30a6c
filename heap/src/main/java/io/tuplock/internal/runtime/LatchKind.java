package io.tuplock.internal.runtime;

/** What a latch guards, in lock order: a backend that holds one kind asks only for later kinds. */
public enum LatchKind {
    /** The SQL catalog. */
    CATALOG(WaitEvent.CATALOG),
    /** One leaf of a B-tree. Two are taken from left to right, which is not the order of their ids. */
    INDEX(WaitEvent.BUFFER_CONTENT),
    /** The pages of one B-tree that are above its leaves. */
    INDEX_SHAPE(WaitEvent.BUFFER_CONTENT),
    /** The right to add pages to one table. */
    EXTEND(WaitEvent.EXTEND),
    /** A page's content lock. Two are taken lower block first. */
    PAGE(WaitEvent.BUFFER_CONTENT),
    /** One table's free space map. */
    FREE_SPACE_MAP(WaitEvent.BUFFER_CONTENT),
    /** One backend's weak table locks. Only a strong locker or an observer contends for it. */
    FAST_PATH(WaitEvent.LOCK_FAST_PATH),
    /** One partition of the lock table. Several are taken in partition order. */
    LOCK_PARTITION(WaitEvent.LOCK_MANAGER),
    MULTIXACT(WaitEvent.MULTIXACT_GEN),
    PROC_ARRAY(WaitEvent.PROC_ARRAY),
    XID_GEN(WaitEvent.XID_GEN),
    /** The commit log is safe without it. It is taken where PostgreSQL takes its own, for runtimes that model that. */
    COMMIT_LOG(WaitEvent.XACT_SLRU),
    /** The page allocator and the engine's list of tables. PostgreSQL has no counterpart on the update path. */
    ALLOCATOR(WaitEvent.ALLOCATOR),
    /** Who is flushing the log, and who waits for that. It is not held during the flush. */
    WAL_WRITE(WaitEvent.WAL_WRITE),
    /** A variant's own shared state. It comes last, so that a policy may take it under any other. */
    VARIANT(WaitEvent.VARIANT);

    private final WaitEvent waitEvent;

    LatchKind(WaitEvent waitEvent) {
        this.waitEvent = waitEvent;
    }

    public WaitEvent waitEvent() {
        return waitEvent;
    }
}
