package io.tuplock.internal.compare;

import io.tuplock.internal.results.CostCase;
import io.tuplock.internal.statistics.Verdict;
import java.util.List;

/**
 * An experiment, with every option resolved and checked.
 *
 * @param command the arguments that make this plan again
 * @param costChanges each has every modelled trial run again
 */
public record Plan(
        List<String> command, List<Trial> trials, long seed, double tolerancePercent, List<CostChange> costChanges) {
    /** One cost, set to so many nanoseconds. */
    public record CostChange(CostCase.Kind kind, String cost, double nanos) {}

    public static Plan of(List<String> command, List<Trial> trials, long seed) {
        return new Plan(command, trials, seed, Verdict.DEFAULT_TOLERANCE, List.of());
    }

    /** The same trials and more, under another command. */
    public Plan with(List<String> otherCommand, List<Trial> otherTrials) {
        return new Plan(otherCommand, otherTrials, seed, tolerancePercent, costChanges);
    }
}
