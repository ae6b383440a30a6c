package io.tuplock.internal.measure;

import io.tuplock.internal.results.EngineKind;
import io.tuplock.internal.results.Run;
import java.util.Map;

/** Where runs are made. A workload does not know which it is on. */
public interface Target extends AutoCloseable {
    EngineKind kind();

    /** The options that shape it, by their long names without dashes, for the results. */
    Map<String, String> settings();

    /** Ends a sentence that begins with the clients, and may add others. It is asked after the first run. */
    String describe();

    /**
     * Loads fresh tables, drives the clients, and checks the tables.
     *
     * @throws CheckFailedException if the run stalled, threw, or left its tables wrong
     * @throws BadInputException if it reached a limit, or was too short to hold a transaction
     */
    Run run(RunSpec spec, Pulse pulse) throws InterruptedException;

    /** Ends what its runs have started, such as a server. A later run starts it again. */
    @Override
    default void close() {}
}
