package io.tuplock.internal.measure;

import io.tuplock.internal.backend.Backend;
import io.tuplock.internal.backend.Engine;
import io.tuplock.internal.results.EngineKind;
import io.tuplock.internal.runtime.EngineRuntime;
import java.util.List;

/** What differs between the runtimes that a {@link Runner} can use. One serves one engine. */
interface Stage {
    EngineKind kind();

    EngineRuntime runtime();

    /** Seats for the clients of one turn. */
    List<Seat> seats(Engine engine, int clients);

    /** How long so many clients take to be ready. */
    long nanosToStart(int clients);

    /** Adds what it has seen of the turn that has just ended. */
    default void addTo(Harvest harvest) {}

    /** Whether a backend waits for another, for a runtime that cannot see by itself that all do. */
    default boolean waitsForAnother(Backend backend) {
        return false;
    }
}
