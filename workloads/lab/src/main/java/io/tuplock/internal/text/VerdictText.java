package io.tuplock.internal.text;

import io.tuplock.internal.results.EngineKind;
import io.tuplock.internal.results.Result;
import io.tuplock.internal.results.Results.Group;
import io.tuplock.internal.statistics.Change;
import io.tuplock.internal.statistics.Sample;
import io.tuplock.internal.statistics.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** The sentences of a verdict, as plain text, for any kind of page. */
public final class VerdictText {
    private VerdictText() {}

    /** Such as {@code high-contention, modelled on 32 cores}. */
    public static String title(Result result) {
        return result.workload() + ", " + where(result);
    }

    /** Such as {@code modelled on 32 cores}. */
    public static String where(Result result) {
        String cores = result.settings().getOrDefault("cores", "?");
        String where =
                result.engine() == EngineKind.THREADS ? "threads" : cores + (cores.equals("1") ? " core" : " cores");
        return result.engine().nature() + " on " + where;
    }

    /** The variants' names in order, with a repeated one numbered. */
    public static List<String> names(Group group) {
        List<String> plain = group.results().stream().map(Result::variant).toList();
        List<String> names = new ArrayList<>();
        for (String name : plain) {
            long earlier =
                    plain.subList(0, names.size()).stream().filter(name::equals).count();
            names.add(earlier == 0 ? name : name + " #" + (earlier + 1));
        }
        return names;
    }

    /** One variant against the baseline. */
    public static String sentence(Result result, Result baseline, double tolerancePercent) {
        Change change = result.change();
        String name = result.variant();
        String other = name.equals(baseline.variant()) ? "itself on other seeds" : baseline.variant();
        if (change == null) {
            return name + " has no verdict: an interval needs "
                    + result.engine().fewestRuns() + " runs of each variant.";
        }
        String size = Figures.percent(change).replaceFirst("^[+-]", "");
        String interval = " (" + Figures.interval(change) + ").";
        return switch (Objects.requireNonNullElse(result.verdict(), Verdict.UNRESOLVED)) {
            case FASTER -> name + " is " + size + " faster than " + other + interval;
            case SLOWER -> name + " is " + size + " slower than " + other + interval;
            case SAME ->
                name + " is the same as " + other + ", within " + tolerancePercent + "%" + leaning(change) + interval;
            case UNRESOLVED -> name + " cannot be told from " + other + " in these runs" + interval;
        };
    }

    /** A difference can be resolved and still be within the tolerance. */
    private static String leaning(Change change) {
        if (change.low() > 0) {
            return ", though slightly faster";
        }
        return change.high() < 0 ? ", though slightly slower" : "";
    }

    /** A sentence for each variant but the baseline. */
    public static List<String> sentences(Group group, double tolerancePercent) {
        return group.contenders().stream()
                .map(result -> sentence(result, group.baseline(), tolerancePercent))
                .toList();
    }

    /** What would settle the verdicts that are unresolved, if any are. */
    public static Optional<String> remedy(Group group, double tolerancePercent) {
        // An interval no wider than the tolerance either excludes zero or lies within the tolerance.
        double precision = tolerancePercent / 2;
        int runs = precision == 0 ? 0 : runsFor(precision, group);
        if (runs == 0) {
            return Optional.empty();
        }
        Sample baseline = group.baseline().throughput();
        String needed = "Runs vary by " + Figures.share(Math.sqrt(baseline.variance()) / baseline.mean())
                + ", so settling what is unresolved takes about " + Figures.count(runs, "run") + " of each variant";
        if (group.baseline().engine() == EngineKind.SIM) {
            return Optional.of(needed + ": give --precision " + precision + "%, without --rounds.");
        }
        return Optional.of(needed + ", and seeing a change of " + Figures.whole(Published.LEAST_GAIN) + "% about "
                + Figures.whole(runsFor(Published.LEAST_GAIN, group)) + " (--rounds). Longer runs (-T) on a quiet"
                + " machine with more cores need fewer, and --engine sim has no machine's noise.");
    }

    private static int runsFor(double precision, Group group) {
        Sample baseline = group.baseline().throughput();
        return group.contenders().stream()
                .filter(result -> result.verdict() == Verdict.UNRESOLVED && result.change() != null)
                .mapToInt(result -> Change.runsFor(
                        precision,
                        baseline,
                        result.throughput(),
                        group.contenders().size()))
                .max()
                .orElse(0);
    }

    /** Says so if the runs ended before their intervals were as narrow as was asked. */
    public static Optional<String> missedPrecision(List<Group> groups) {
        return Warnings.missedPrecision(groups);
    }

    /** What a reader should know before trusting these figures. */
    public static List<String> warnings(Group group) {
        return Warnings.about(group);
    }
}
