package io.tuplock.internal.sim;

import io.tuplock.internal.cost.CostProfile;
import io.tuplock.internal.io.BadInputException;

/**
 * The machine to model. Equal configurations give equal runs.
 *
 * @param clientThreads the threads of the client program, as in pgbench's {@code -j}; they share the cores
 */
public record SimConfig(int cores, int clientThreads, CostProfile costs, long seed) {
    public static final int MAX_CORES = 1024;
    public static final int MAX_CLIENT_THREADS = 10_000;
    public static final int MAX_DAYS = 100;

    public SimConfig {
        checkRange("cores", cores, MAX_CORES);
        checkRange("client threads", clientThreads, MAX_CLIENT_THREADS);
    }

    private static void checkRange(String what, int value, int max) {
        if (value < 1 || value > max) {
            throw new BadInputException("the number of " + what + " must be from 1 to " + max + ", not " + value);
        }
    }
}
