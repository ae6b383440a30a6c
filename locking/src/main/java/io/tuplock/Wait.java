package io.tuplock;

import java.util.List;

/** One session's wait for a lock, at the moment when it was asked about. Immutable. */
public final class Wait {
    private final String waiter;
    private final String lock;
    private final List<String> blockers;

    Wait(String waiter, String lock, List<String> blockers) {
        this.waiter = waiter;
        this.lock = lock;
        this.blockers = blockers;
    }

    /** The name of the session that waits. */
    public String waiter() {
        return waiter;
    }

    /** What it asked for, such as {@code ShareLock on transaction 5}. */
    public String lock() {
        return lock;
    }

    /** The sessions that hold a conflicting lock or ask for one further ahead, as pg_blocking_pids lists them. */
    public List<String> blockers() {
        return blockers;
    }

    @Override
    public String toString() {
        return waiter + " waits for " + lock + ", behind " + String.join(", ", blockers);
    }
}
