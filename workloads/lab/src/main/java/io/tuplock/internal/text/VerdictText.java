package io.tuplock.internal.text;

import io.tuplock.internal.results.Caps;
import io.tuplock.internal.results.Result;
import io.tuplock.internal.results.Results.Group;
import io.tuplock.internal.results.Run;
import io.tuplock.internal.statistics.Confidence;
import io.tuplock.internal.statistics.Estimate;
import io.tuplock.internal.statistics.Verdict;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The sentences of a verdict. */
public final class VerdictText {
    /** A change of twice an interval's margin is all but sure to lie outside it. */
    private static final int MARGINS_THAT_SHOW = 2;

    private static final double FAILURES_THAT_MATTER = 0.01;

    private VerdictText() {}

    /** The arms' workloads. */
    public static String subject(Group group) {
        return group.results().stream().map(Result::workload).distinct().collect(Collectors.joining(" / "));
    }

    /** Such as {@code modelled on 32 cores}. */
    public static String where(Group group) {
        return group.baseline().engine().nature() + " on "
                + group.results().stream().map(VerdictText::place).distinct().collect(Collectors.joining(" / "));
    }

    private static String place(Result result) {
        String cores = result.settings().getOrDefault("cores", "?");
        return result.engine().isModelled()
                ? cores + (cores.equals("1") ? " core" : " cores")
                : result.engine().place();
    }

    /** One arm against the baseline. */
    public static String sentence(Result result, Result baseline, double tolerancePercent) {
        Estimate change = result.change();
        String name = result.name();
        String other = baseline.name();
        if (result.verdict() == Verdict.INCOMPARABLE) {
            return name + " gets no verdict on speed, since it did not do the same job: " + result.withheld() + ".";
        } else if (change == null) {
            return name + " has no verdict: an interval needs "
                    + result.engine().fewestRuns() + " runs of each arm.";
        }
        String size = Figures.percent(change).replaceFirst("^[+-]", "");
        String interval = " (" + Figures.interval(change) + ")";
        return switch (Objects.requireNonNullElse(result.verdict(), Verdict.UNRESOLVED)) {
            case FASTER -> name + " is " + size + " faster than " + other + interval + "." + caveats(result, baseline);
            case SLOWER -> name + " is " + size + " slower than " + other + interval + "." + caveats(result, baseline);
            case SAME ->
                name + " is the same as " + other + ", within " + tolerancePercent + "%" + leaning(change) + interval
                        + ".";
            case UNRESOLVED, INCOMPARABLE ->
                result.withheld() == null
                        ? name + " cannot be told from " + other + " in these runs" + interval + "."
                        : name + " gets no verdict against " + other + interval + ": " + result.withheld() + ".";
        };
    }

    /** What, besides the server's speed, is in a difference of throughputs. */
    private static String caveats(Result result, Result baseline) {
        StringBuilder text = new StringBuilder();
        Caps.on(baseline).or(() -> Caps.on(result)).ifPresent(cap -> text.append(" But " + cap + "."));
        for (Result each : List.of(result, baseline)) {
            long failed = each.runs().stream().mapToLong(Run::failed).sum();
            double share = (double) failed / (double) (failed + each.transactions());
            if (share >= FAILURES_THAT_MATTER) {
                text.append(" Under " + each.name() + ", " + Figures.share(share)
                        + " of the transactions failed, and are not counted.");
            }
        }
        return text.toString();
    }

    /** A difference can be resolved and still be within the tolerance. */
    private static String leaning(Estimate change) {
        if (change.low() > 0) {
            return ", though slightly faster";
        }
        return change.high() < 0 ? ", though slightly slower" : "";
    }

    /** What the runs could have seen, which arm is best where that is not plain, and what would settle the rest. */
    public static List<String> afterwords(Group group, double tolerancePercent) {
        return Stream.of(best(group), resolution(group), remedy(group, tolerancePercent))
                .flatMap(Optional::stream)
                .toList();
    }

    /** Picking the best compares every pair, so the intervals are widened for all of them. */
    private static Optional<String> best(Group group) {
        List<Result> arms = group.results().stream()
                .filter(result -> result.verdict() != Verdict.INCOMPARABLE)
                .toList();
        if (arms.size() < 3
                || arms.stream()
                        .noneMatch(result ->
                                result.verdict() != null && result.verdict().claimsADifference())) {
            return Optional.empty();
        }
        Result best = Collections.max(arms, Comparator.comparingDouble(Result::tps));
        int pairs = arms.size() * (arms.size() - 1) / 2;
        List<String> level = arms.stream()
                .filter(other ->
                        !other.equals(best) && best.against(other, pairs, 0).verdict() != Verdict.FASTER)
                .map(Result::name)
                .toList();
        return Optional.of(
                level.isEmpty()
                        ? best.name() + " is the fastest of them all."
                        : best.name() + " had the highest throughput, but is not shown to be ahead of "
                                + String.join(" or ", level) + ".");
    }

    private static Optional<String> resolution(Group group) {
        Result baseline = group.baseline();
        double cycleMicros = 1e6 * baseline.clients() / baseline.tps();
        return group.contenders().stream()
                .filter(result -> result.verdict() == Verdict.SAME || isOpen(result))
                .max(Comparator.comparingDouble(VerdictText::percentThatShows))
                .filter(widest ->
                        percentThatShows(widest) < 100 && Caps.on(baseline).isEmpty())
                .map(widest -> Figures.brief(percentThatShows(widest) / 100 * cycleMicros)
                        + " us more for each transaction, of the " + Figures.brief(cycleMicros)
                        + " us that a client takes over one, would have shown"
                        + (group.contenders().size() > 1 ? " in " + widest.name() + ", and less in the others" : "")
                        + ". A cost that comes only after "
                        + Figures.whole(
                                (double) widest.transactions() / widest.runs().size() / widest.clients())
                        + " transactions of one client would not, since a run ends there; -T lengthens it.");
    }

    private static double percentThatShows(Result result) {
        return MARGINS_THAT_SHOW * Objects.requireNonNull(result.change()).margin();
    }

    /** Unresolved, for no other reason than the width of its interval. */
    private static boolean isOpen(Result result) {
        return result.verdict() == Verdict.UNRESOLVED && result.change() != null && result.withheld() == null;
    }

    /** An interval no wider than the tolerance either excludes zero or lies within the tolerance. */
    static Optional<String> remedy(Group group, double tolerancePercent) {
        double precision = tolerancePercent / 2;
        Result baseline = group.baseline();
        Confidence confidence =
                baseline.engine().confidence(Math.max(1, group.contenders().size()));
        return group.contenders().stream()
                .filter(result -> precision > 0 && isOpen(result))
                .flatMap(result -> result.ratioTo(baseline).stream())
                .max(Comparator.comparingDouble(ratio -> ratio.residuals().variance()))
                .map(ratio -> "Settling what is unresolved takes up to about "
                        + Figures.count(ratio.roundsFor(precision, confidence), "round")
                        + (baseline.engine().isModelled()
                                ? ": give --precision " + precision + "%, without --rounds."
                                : ", and an interval of " + Figures.whole(Published.LEAST_GAIN) + "% about "
                                        + Figures.whole(ratio.roundsFor(Published.LEAST_GAIN, confidence))
                                        + " (--rounds, or --precision). Longer runs (-T) on a quiet machine need fewer.")
                        + " The intervals stay valid however often you add rounds.");
    }
}
