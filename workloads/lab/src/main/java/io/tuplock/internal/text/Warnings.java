package io.tuplock.internal.text;

import io.tuplock.internal.results.Caps;
import io.tuplock.internal.results.Result;
import io.tuplock.internal.results.Results.Group;
import io.tuplock.internal.results.Run;
import io.tuplock.internal.results.StepPrices;
import io.tuplock.model.Counter;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The ways in which sound figures can still mislead. */
public final class Warnings {
    /** Below this share of conflicts, what the variants save is too little of the work to show. */
    private static final double TELLING_CONFLICT_SHARE = 0.01;

    private static final double WORRYING_DRIFT_PERCENT = 20;

    /** Among hundreds of short runs, a few drift by chance. */
    private static final double DRIFTING_BY_CHANCE = 0.05;

    /** With fewer transactions per client, those in flight at the half-way mark would pass for drift. */
    private static final int FEWEST_FOR_HALVES = 40;

    private Warnings() {}

    public static List<String> about(Group group) {
        List<Run> runs = group.results().stream()
                .flatMap(result -> result.runs().stream())
                .toList();
        return Stream.of(
                        fewConflicts(group),
                        capped(group),
                        idlePrices(group),
                        missedPrecision(List.of(group)),
                        drift(runs, group.baseline().clients()),
                        failures(runs))
                .flatMap(Optional::stream)
                .toList();
    }

    private static Optional<String> fewConflicts(Group group) {
        Result baseline = group.baseline();
        String share = baseline.conflicts() == 0 ? "None" : "Only " + Figures.share(baseline.conflictShare());
        long otherWaits = baseline.count(Counter.XACT_SLEEP) - baseline.conflicts();
        String consequence = otherWaits > TELLING_CONFLICT_SHARE * baseline.count(Counter.COMMITS)
                ? ", though transactions did wait for each other, as they do when SELECT ... FOR UPDATE locks the row"
                        + " first. Variants that differ only in an update's conflict save little or nothing here."
                : ": too few to tell apart variants that differ only there.";
        return warnIf(
                baseline.conflictShare() < TELLING_CONFLICT_SHARE
                        && group.results().stream()
                                        .map(Result::variant)
                                        .distinct()
                                        .count()
                                > 1,
                share + " of the updates met a conflict" + consequence);
    }

    private static Optional<String> capped(Group group) {
        return group.results().stream()
                .flatMap(result -> Caps.on(result).stream())
                .findFirst()
                .map(cap -> "A change in the server shows less than it would, or not at all: " + cap + ".");
    }

    private static Optional<String> idlePrices(Group group) {
        List<String> unpriced = group.results().stream()
                .flatMap(result -> result.figuresUnder(Run.UNPRICED).stream())
                .distinct()
                .toList();
        return Stream.concat(
                        unpriced.stream().map(step -> step + " is charged, but has no price (--cost " + step + "=NS)."),
                        StepPrices.neverCharged(group.results()).stream()
                                .map(step -> step + " has a price, but was never charged."))
                .reduce((a, b) -> a + " " + b);
    }

    public static Optional<String> missedPrecision(List<Group> groups) {
        List<Result> missed = groups.stream()
                .flatMap(group ->
                        group.results().stream().filter(Result::missesPrecision).limit(1))
                .toList();
        if (missed.isEmpty()) {
            return Optional.empty();
        }
        String where = groups.size() == 1
                ? "in " + Figures.count(missed.get(0).runs().size(), "run") + " of each arm"
                : "at " + missed.size() + " of " + groups.size() + " points";
        return Optional.of("The precision of " + missed.get(0).precisionPercent() + "% was not reached " + where
                + ": raise --rounds, or give --precision without it.");
    }

    private static Optional<String> drift(List<Run> runs, int clients) {
        List<Run> drifting = runs.stream()
                .filter(run -> run.transactions() >= (long) FEWEST_FOR_HALVES * clients)
                .filter(run -> Math.abs(run.drift()) > WORRYING_DRIFT_PERCENT)
                .toList();
        if (drifting.size() < runs.size() * DRIFTING_BY_CHANCE) {
            return Optional.empty();
        }
        long slowing = drifting.stream().filter(run -> run.drift() < 0).count();
        String which = runs.size() == 1 ? "The run's" : "In " + drifting.size() + " of " + runs.size() + " runs the";
        return Optional.of(which + " two halves differed by over " + Figures.whole(WORRYING_DRIFT_PERCENT)
                + "% in throughput, so the figure depends on the run's length. "
                + (2 * slowing > drifting.size()
                        ? "If the table grows, try --vacuum-every; if the machine is busy, longer runs."
                        : "Try a longer --warmup, or longer runs."));
    }

    private static Optional<String> failures(List<Run> runs) {
        long failed = runs.stream().mapToLong(Run::failed).sum();
        return warnIf(
                failed > 0,
                Figures.count(failed, "transaction")
                        + " failed on the last try (--max-tries). The throughput leaves them out.");
    }

    private static Optional<String> warnIf(boolean condition, String warning) {
        return condition ? Optional.of(warning) : Optional.empty();
    }
}
