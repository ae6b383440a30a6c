package io.tuplock.internal.calibration;

/** What is timed of a real PostgreSQL. Unless it says otherwise, each is nanoseconds of the backends' processor time. */
enum Probe {
    /** What it adds to an empty statement, on the clock, if the backend is on another core, which is idle. */
    FAR_AWAY,
    /** An UPDATE by key, in autocommit. */
    UPDATE,
    /** What a logged table adds to that, on the clock. */
    FLUSH,
    FLUSH_CPU,
    /** BEGIN, that UPDATE and COMMIT. */
    BLOCK,
    /** The same, where each statement follows those of other backends. */
    BLOCK_AMONG_FEW,
    BLOCK_AMONG_MANY,
    /** Waking one of several backends that wait for a heavyweight lock, and its turn on a core until it waits again. */
    HAND_OFF,
    /** What it adds to a turn in a ring that passes a lock round, if the ring goes to and fro between two cores. */
    FAR_HAND_OFF,
    /** What it adds to an UPDATE if the last one, of the same row, was on another core. */
    SHARING,
    /** What it adds to two blocks if the second has to wait for the first, and recheck. */
    CONFLICT,
    /** What it adds to an UPDATE if its row was updated since its snapshot, by a transaction that has already committed. */
    RECHECK,
    /** A new backend's first UPDATE, with its preparation, on the clock. */
    FIRST_UPDATE,
    /** pgbench's own time for one request. */
    CLIENT,
    /** What each of its thread's other connections adds. */
    POLL,
    /** Passing a cache line from one core to another, with no PostgreSQL. */
    CACHE_LINE,
    /**
     * The same between the other probes. A host moves a virtual core that often sleeps next to the one that wakes it, so
     * this may be several times less than under load.
     */
    CACHE_LINE_IN_PROBES
}
