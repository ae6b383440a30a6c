package io.tuplock.internal.scenario;

import io.tuplock.internal.sql.client.CollectedResults;
import java.util.Optional;
import java.util.function.Function;

/** A client that chooses each query by the answers so far, as a pgbench script does. */
@FunctionalInterface
public interface Dialogue {
    /**
     * Runs the client from its start.
     *
     * @param server sends one query, and gives its results, or nothing after an error
     * @return whether it got to its end without an error
     */
    boolean run(Function<String, Optional<CollectedResults>> server);
}
