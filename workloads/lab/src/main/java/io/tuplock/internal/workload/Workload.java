package io.tuplock.internal.workload;

import io.tuplock.internal.backend.Engine;
import io.tuplock.internal.runtime.Proc;
import java.io.Serializable;
import java.util.Map;

/**
 * A kind of load. Immutable, since parallel runs share it, and serializable, since a run on threads has a JVM to itself.
 * Mistakes in it are refused when it is made, before any run.
 */
public interface Workload extends Serializable {
    /** As in headings and results. It may be a user's text. */
    String name();

    /** A line or a few for under the heading. */
    String description();

    /** The options that shape it, by their long names without dashes, for the results. */
    Map<String, String> settings();

    /** About how many bytes of tables it loads, so that too much is refused at once. Zero if unknown. */
    default long tableBytes() {
        return 0;
    }

    /** About how many statements a transaction sends, by which the usual run is shortened. */
    int statements();

    /** The same load as pgbench takes it, for a server. */
    ScriptForm scriptForm();

    /** Makes and fills the tables in a fresh engine, as {@code setUp}, which runs on the caller's thread. */
    Loaded load(Engine engine, Proc setUp);

    /** A workload in one run's engine. */
    interface Loaded {
        /**
         * Called for each client, numbered from 0, on the caller's thread before any of them starts. Once they have all
         * closed they may connect again, and each goes on where it stopped.
         */
        Client connect(int clientId, Proc proc, Wire wire);

        /**
         * Has the clients that connect from now on draw their transactions from one stream, as they begin them, so
         * that turns with the same seed meet the same collisions of keys. Only for a runtime that runs one client at a
         * time. A workload that may not repeat its transactions, such as one that inserts random keys, ignores it.
         */
        default void drawTogether(long seed) {}

        /**
         * Checks the workload's invariants, once every client has closed. The runner checks the heap itself.
         *
         * @throws CheckFailedException if one does not hold
         */
        void check();

        /** Figures of its own by name, over the whole run, asked for after the check. */
        default Map<String, Double> figures() {
            return Map.of();
        }
    }
}
