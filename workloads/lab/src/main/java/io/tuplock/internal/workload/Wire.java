package io.tuplock.internal.workload;

/** The way between a client and its backend. It takes modelled time on sim, and none on threads. */
@FunctionalInterface
public interface Wire {
    Wire INSTANT = () -> {};

    /** Call once before each statement, BEGIN and COMMIT too: the last reply travels, and the next request. */
    void roundTrip();
}
