package io.tuplock.internal.compare;

import io.tuplock.internal.results.Experiment;
import java.util.List;

/**
 * A comparison, with every option resolved and checked.
 *
 * @param command the arguments that make this plan again
 * @param variants as the user gave them; one may stand twice
 * @param baseline an index into {@code variants}
 * @param precisionPercent the half-width of interval to aim for, or 0 to run all of each trial's rounds
 * @param costChanges each has every modelled trial run again
 */
public record Plan(
        List<String> command,
        List<Trial> trials,
        List<String> variants,
        int baseline,
        long seed,
        double tolerancePercent,
        double precisionPercent,
        List<CostChange> costChanges) {
    public static final int MAX_ROUNDS = 10_000;

    /** One cost, set to so many nanoseconds. */
    public record CostChange(Experiment.Kind kind, String cost, double nanos) {}
}
