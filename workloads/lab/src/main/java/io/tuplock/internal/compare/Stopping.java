package io.tuplock.internal.compare;

import io.tuplock.internal.io.BadInputException;
import io.tuplock.internal.results.Result;
import io.tuplock.internal.results.Results.Group;
import io.tuplock.internal.results.Run;
import io.tuplock.internal.results.StepPrices;
import io.tuplock.internal.statistics.Confidence;
import io.tuplock.internal.statistics.Estimate;
import io.tuplock.internal.statistics.Ratio;
import io.tuplock.internal.statistics.Verdict;
import java.util.List;
import java.util.Locale;
import java.util.function.IntSupplier;

/** Says how many rounds a trial wants, from those that it has. The intervals hold whenever it stops. */
final class Stopping implements IntSupplier {
    // A modelled trial must stop at the same round on any machine, so its time is reckoned, roughly, for two cores.
    private static final double SECONDS_PER_MODELLED_SECOND = 0.17;
    private static final double SECONDS_PER_PAGE_LOADED = 200e-6;

    private final Trial trial;
    private final Rounds rounds;
    private final double tolerancePercent;
    private final long beganNanos = System.nanoTime();

    Stopping(Trial trial, Rounds rounds, double tolerancePercent) {
        this.trial = trial;
        this.rounds = rounds;
        this.tolerancePercent = tolerancePercent;
    }

    @Override
    public int getAsInt() {
        Effort effort = trial.effort();
        int ended = rounds.ended();
        if (ended == 1) {
            StepPrices.refuseMisspelt(results());
        }
        int fewest = trial.arms().get(0).engine().fewestRuns();
        if (effort.decisiveFrom() > 0) {
            int wanted = Math.max(effort.decisiveFrom(), isDecisive() ? ended : ended + 1);
            return Math.min(wanted, effort.mostRounds());
        } else if (effort.precisionPercent() == 0 || trial.baseline() == Trial.UNCOMPARED) {
            return effort.mostRounds();
        } else if (ended < fewest) {
            return Math.min(fewest, effort.mostRounds());
        }
        int needed = Math.max(ended, needed(ended));
        if (effort.mostSeconds() > 0) {
            return Math.min(needed, Math.max(ended, (int)
                    Math.min(effort.mostRounds(), effort.mostSeconds() * ended / secondsSpent())));
        } else if (needed > 2 * Effort.MAX_ROUNDS && effort.mostRounds() == Effort.MAX_ROUNDS && ended == fewest) {
            throw new BadInputException(String.format(
                    Locale.ROOT,
                    "that precision would take more than the limit of %,d rounds of %s: ask for less, or lengthen the runs with -T",
                    Effort.MAX_ROUNDS,
                    trial.title()));
        }
        return Math.min(needed, effort.mostRounds());
    }

    private boolean isDecisive() {
        Arm baseline = trial.arms().get(trial.baseline());
        return trial.arms().stream()
                .filter(arm -> !arm.equals(baseline))
                .allMatch(arm -> Ratio.of(rounds.of(baseline), rounds.of(arm), Run::tps, confidence())
                        .map(ratio -> ratio.estimate(confidence()))
                        .filter(change -> change.low() > 0 || change.high() < 0)
                        .isPresent());
    }

    private Confidence confidence() {
        return trial.arms().get(0).engine().confidence(Math.max(1, trial.arms().size() - 1));
    }

    private int needed(int ended) {
        List<Run> baseline = rounds.of(trial.arms().get(trial.baseline()));
        Confidence confidence = confidence();
        if (ended == confidence.fewest()
                && Group.judged(results(), trial.baseline(), tolerancePercent).contenders().stream()
                        .allMatch(result -> result.verdict() == Verdict.INCOMPARABLE)) {
            return ended;
        }
        int needed = ended;
        for (Arm arm : trial.arms()) {
            Ratio ratio =
                    Ratio.of(baseline, rounds.of(arm), Run::tps, confidence).orElse(null);
            Estimate change = ratio == null ? null : ratio.estimate(confidence);
            if (ratio != null
                    && change != null
                    && change.margin() > trial.effort().aimFor(change)) {
                needed = Math.max(
                        needed,
                        Math.max(ended + 1, ratio.roundsFor(trial.effort().aimFor(change), confidence)));
            }
        }
        return needed;
    }

    private List<Result> results() {
        return trial.arms().stream()
                .map(arm -> Result.of(arm.subject(), rounds.of(arm)))
                .toList();
    }

    private double secondsSpent() {
        if (!trial.arms().get(0).engine().isModelled()) {
            return (System.nanoTime() - beganNanos) / 1e9;
        }
        double seconds = 0;
        for (Heat heat : rounds.heats()) {
            // The warm-up is about as long as one arm's run.
            double withWarmUp = 1 + 1.0 / heat.arms().size();
            for (Run run : rounds.of(heat.arms().get(0))) {
                double work = run.timeSplitMicros().getOrDefault(Run.WORK, 0.0)
                        / 1e6
                        * run.transactions()
                        * heat.arms().size();
                seconds += SECONDS_PER_MODELLED_SECOND * withWarmUp * work + SECONDS_PER_PAGE_LOADED * run.finalPages();
            }
        }
        return seconds;
    }
}
