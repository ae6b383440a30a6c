package io.tuplock.internal.statistics;

import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/**
 * The ratio of an arm's mean to the baseline's, over the rounds that both have.
 *
 * @param residuals each round's share of the error of the ratio's logarithm (the delta method). Luck that a round's two
 *     runs have in common, such as the size of a table that they share, is not in it
 */
public record Ratio(double value, Sample residuals) {
    /** Empty if there are too few rounds for an interval, or a mean is not above zero. */
    public static <T> Optional<Ratio> of(
            List<T> baseline, List<T> arm, ToDoubleFunction<? super T> figure, Confidence confidence) {
        int rounds = Math.min(baseline.size(), arm.size());
        if (rounds < confidence.fewest()) {
            return Optional.empty();
        }
        double[] before = baseline.stream().limit(rounds).mapToDouble(figure).toArray();
        double[] after = arm.stream().limit(rounds).mapToDouble(figure).toArray();
        double meanBefore = Sample.of(before).mean();
        double meanAfter = Sample.of(after).mean();
        if (!(meanBefore > 0 && meanAfter > 0)) {
            return Optional.empty();
        }
        Sample residuals = Sample.of(IntStream.range(0, rounds)
                .mapToDouble(round -> after[round] / meanAfter - before[round] / meanBefore)
                .toArray());
        return Optional.of(new Ratio(meanAfter / meanBefore, residuals));
    }

    public Estimate estimate(Confidence confidence) {
        double factor = StrictMath.exp(confidence.margin(residuals));
        return new Estimate(100 * (value - 1), 100 * (value / factor - 1), 100 * (value * factor - 1));
    }

    /** The rounds after which the interval is expected to reach no further than this from the estimate. */
    public int roundsFor(double percent, Confidence confidence) {
        return confidence.roundsFor(StrictMath.log1p(percent / 100 / value), residuals);
    }
}
