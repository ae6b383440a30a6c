package io.tuplock.internal.workload;

/** The way between a client and its backend. It leads through one of the client program's threads. */
@FunctionalInterface
public interface Wire {
    Wire INSTANT = () -> {};

    /** Call once before each statement, BEGIN and COMMIT too: the last reply travels, and the next request. */
    void roundTrip();

    /** Whether the transaction has passed its latency limit. */
    default boolean isLate() {
        return false;
    }

    /**
     * Call before each retry. The answer is no for a late transaction, which has then failed, and once the run is over,
     * when it counts for nothing.
     */
    default boolean mayRetry() {
        return true;
    }
}
