package io.tuplock.internal.verify;

import io.tuplock.internal.explore.DivergedException;
import io.tuplock.internal.explore.Schedule;
import io.tuplock.internal.judge.Fault;
import io.tuplock.internal.scenario.Scenario;
import java.util.List;

/** A fault, and all that it takes to see it again under the same variant. */
public record Finding(Scenario scenario, Schedule schedule, Fault fault) {
    /** A search could not repeat the beginning of its own last run. */
    static Finding diverged(Scenario scenario, DivergedException cause) {
        return new Finding(
                scenario,
                new Schedule(List.of()),
                new Fault(Fault.Kind.UNREPEATABLE, String.valueOf(cause.getMessage())));
    }
}
