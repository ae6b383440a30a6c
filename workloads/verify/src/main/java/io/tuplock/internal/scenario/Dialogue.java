package io.tuplock.internal.scenario;

import io.tuplock.internal.sql.client.CollectedResults;
import java.util.Optional;

/** A client that chooses each query by the answers so far, as a pgbench script does. */
@FunctionalInterface
public interface Dialogue {
    /** The other end of the client's connection. */
    @FunctionalInterface
    interface Peer {
        /** Sends one query, which is shown as {@code text}, and gives its results, or nothing after an error. */
        Optional<CollectedResults> send(String text, Exchange exchange);

        default Optional<CollectedResults> send(String sql) {
            return send(sql, Exchange.simple(sql));
        }
    }

    /** Runs the client from its start, and returns whether it got to its end without an error. */
    boolean run(Peer server);
}
