package io.tuplock.internal.compare;

import io.tuplock.internal.results.EngineKind;
import io.tuplock.internal.results.Run;
import io.tuplock.internal.results.Subject;

/** One of the things that a comparison sets side by side. */
public interface Arm extends AutoCloseable {
    String name();

    EngineKind engine();

    /** Its run of one round. Rounds below zero are rehearsals, which only warm a JVM up. */
    Run run(int round) throws InterruptedException;

    /** It is asked after the first run. */
    Subject subject();

    /** How many of so many runs may go at once. */
    default int fitting(int runs) {
        return 1;
    }

    /** Ends what its runs have started. */
    @Override
    void close();
}
