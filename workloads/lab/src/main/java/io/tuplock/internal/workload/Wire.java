package io.tuplock.internal.workload;

/** The way between a client and its backend. It leads through one of the client program's threads. */
@FunctionalInterface
public interface Wire {
    Wire INSTANT = () -> {};

    /** Call once before each statement, BEGIN and COMMIT too: the last reply travels, and the next request. */
    void roundTrip();

    /** Call before each retry. Once the run is over the answer is no, and the transaction counts for nothing. */
    default boolean mayRetry() {
        return true;
    }
}
