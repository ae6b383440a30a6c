package io.tuplock.internal.scenario;

import io.tuplock.internal.backend.Backend;
import io.tuplock.internal.explore.ExploreProc;
import io.tuplock.internal.sql.SqlDatabase;
import io.tuplock.internal.sql.client.CollectedResults;
import java.util.Optional;

/** A scenario's database, set up and ready for its sessions. */
interface World {
    /** Sessions connect in the order of the scenario. */
    Client connect(ExploreProc proc);

    /** Called when every session has ended. Checks what is left, and describes it as a new client would see it. */
    String finish();

    default Optional<SqlDatabase> sql() {
        return Optional.empty();
    }

    interface Client {
        Backend backend();

        /** Runs a step or a setup block, and describes what the client sees. An error that it could expect is a result. */
        String run(String block);

        /** The same, for a client that has its own way to send the block. */
        default String run(String block, Exchange exchange) {
            return run(block);
        }

        /** Runs the session's setup block, before the search begins. */
        default String setUp(String block) {
            return run(block);
        }

        /** What the last block gave, unless it failed. */
        default Optional<CollectedResults> results() {
            return Optional.empty();
        }

        /** A level of the client's transaction has ended. */
        default void ended(int level, boolean committed) {}

        /** Rolls back whatever is open, and disconnects. */
        void close();
    }
}
