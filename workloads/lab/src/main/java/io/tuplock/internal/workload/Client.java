package io.tuplock.internal.workload;

import io.tuplock.internal.backend.Backend;
import java.util.Map;

/** One connection and the program that drives it. It waits, tells time and draws numbers only through its proc. */
public interface Client extends AutoCloseable {
    /**
     * Runs one transaction, with its retries. Whatever it throws ends the run.
     *
     * @return false if it failed on its last try
     */
    boolean runTransaction();

    /** The warm-up is over, for a client that keeps figures of its own. */
    default void beginMeasuring() {}

    /** Adds figures of its own, by name, over what was measured. */
    default void addFiguresTo(Map<String, Double> figures) {}

    /** The tries so far, other than each transaction's first. */
    long retries();

    /** Where the runner reads the counters. */
    Backend backend();

    /** Rolls back what is open. Called on the client's own proc, even after a throw. */
    @Override
    void close();
}
