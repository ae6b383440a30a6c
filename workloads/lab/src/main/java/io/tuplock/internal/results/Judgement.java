package io.tuplock.internal.results;

import io.tuplock.internal.statistics.Confidence;
import io.tuplock.internal.statistics.Estimate;
import io.tuplock.internal.statistics.Verdict;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A verdict on one arm: its interval's, unless something is known that the interval cannot show. */
record Judgement(
        @Nullable Estimate change,
        Verdict verdict,
        @Nullable String withheld) {
    static Judgement of(Result arm, Result baseline, int comparisons, double tolerancePercent) {
        Confidence confidence = arm.engine().confidence(comparisons);
        Optional<String> otherJob = SameJob.difference(arm, baseline, confidence);
        if (otherJob.isPresent()) {
            return new Judgement(null, Verdict.INCOMPARABLE, otherJob.get());
        }
        Estimate change =
                arm.ratioTo(baseline).map(ratio -> ratio.estimate(confidence)).orElse(null);
        if (change == null) {
            return new Judgement(null, Verdict.UNRESOLVED, null);
        }
        if (hasNoSpread(arm, baseline)) {
            double step = (100 + change.percent()) * (countingStep(arm) + countingStep(baseline));
            change = new Estimate(change.percent(), Math.max(-100, change.low() - step), change.high() + step);
        }
        return judged(change, arm, baseline, tolerancePercent);
    }

    private static Judgement judged(Estimate change, Result arm, Result baseline, double tolerancePercent) {
        Verdict verdict = Verdict.of(change, tolerancePercent);
        return doubt(verdict, arm, baseline)
                .map(reason -> new Judgement(change, Verdict.UNRESOLVED, reason))
                .orElse(new Judgement(change, verdict, null));
    }

    private static Optional<String> doubt(Verdict verdict, Result arm, Result baseline) {
        // Work that the model leaves out can only flatter the arm that does it.
        Optional<String> flattered = (verdict == Verdict.SLOWER ? Optional.<String>empty() : unpriced(arm))
                .or(() -> verdict == Verdict.FASTER ? Optional.empty() : unpriced(baseline));
        return flattered
                .or(() -> fewConflicts(arm, baseline))
                .or(() -> verdict == Verdict.UNRESOLVED && hasNoSpread(arm, baseline)
                        ? Optional.of(
                                "every run of an arm had the very same throughput, so the runs are too short to judge")
                        : Optional.empty())
                .or(() -> verdict.claimsADifference()
                        ? Optional.empty()
                        : Caps.on(baseline).or(() -> Caps.on(arm)));
    }

    /** A variant may avoid conflicts on purpose, so it is enough that one of the two met them. */
    private static Optional<String> fewConflicts(Result arm, Result baseline) {
        String least = baseline.settings().get(Subject.LEAST_CONFLICTS);
        double percent = 100 * Math.max(arm.conflictShare(), baseline.conflictShare());
        return least != null && least.matches("[0-9]{1,3}") && percent < Integer.parseInt(least)
                ? Optional.of("under " + least + "% of the updates met a conflict, so the threads seldom ran at once")
                : Optional.empty();
    }

    private static Optional<String> unpriced(Result result) {
        List<String> steps = result.figuresUnder(Run.UNPRICED);
        return steps.isEmpty()
                ? Optional.empty()
                : Optional.of(result.name() + " charges " + String.join(" and ", steps)
                        + ", for which the model has no price: give --cost " + steps.get(0)
                        + "=NS, or 0 if it is free");
    }

    /** A run of fixed time counts whole transactions, and with few of them every seed counts as many. */
    private static boolean hasNoSpread(Result arm, Result baseline) {
        return Stream.of(arm, baseline)
                .allMatch(each -> each.runs().stream().map(Run::tps).distinct().count() == 1);
    }

    /** The share by which such a count may be out: one transaction of each client. */
    private static double countingStep(Result result) {
        return (double) result.clients() * result.runs().size() / result.transactions();
    }
}
