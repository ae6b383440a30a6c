package io.tuplock.internal.statistics;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.math3.analysis.solvers.BrentSolver;
import org.apache.commons.math3.distribution.TDistribution;

/**
 * How wide a 95% interval is. It is a confidence sequence (T. L. Lai, Annals of Statistics 4, 1976): the intervals after
 * every number of rounds hold together, so anybody may look, add rounds and look again. Student's interval is about a
 * third narrower, but holds only for a number of rounds that was fixed beforehand.
 *
 * @param fewest the number of rounds that first gives an interval
 * @param comparisons how many such sequences must hold together (Bonferroni)
 */
public record Confidence(int fewest, int comparisons) {
    private static final double ALPHA = 0.05;
    private static final int MOST_ROUNDS = 1_000_000;
    private static final Map<Confidence, Double> FIRST_MULTIPLIERS = new ConcurrentHashMap<>();

    /** Half the width of the interval for a sample's mean. The sample must have the {@link #fewest} rounds. */
    public double margin(Sample sample) {
        return multiplier(sample.size()) * Math.sqrt(sample.variance() / sample.size());
    }

    /** Whether the sample is large enough, and its interval leaves out zero. */
    public boolean excludesZero(Sample sample) {
        return sample.size() >= fewest && Math.abs(sample.mean()) > margin(sample);
    }

    /** The rounds after which the margin is expected to be this small, if they vary as the sample did. */
    public int roundsFor(double margin, Sample sample) {
        int tooFew = fewest - 1;
        int enough = MOST_ROUNDS;
        while (enough - tooFew > 1) {
            int rounds = (tooFew + enough) / 2;
            if (margin(new Sample(rounds, sample.mean(), sample.variance())) <= margin) {
                enough = rounds;
            } else {
                tooFew = rounds;
            }
        }
        return enough;
    }

    /** What takes the place of Student's t. */
    private double multiplier(int rounds) {
        double first = FIRST_MULTIPLIERS.computeIfAbsent(this, Confidence::firstMultiplier);
        double logBound = fewest * StrictMath.log1p(first * first / (fewest - 1)) - StrictMath.log(fewest);
        return Math.sqrt((rounds - 1) * StrictMath.expm1((logBound + StrictMath.log(rounds)) / rounds));
    }

    /** The two terms are the chance of a miss at the first look, and a bound on that of a miss at any later one. */
    private double firstMultiplier() {
        TDistribution t = new TDistribution(null, fewest - 1);
        return new BrentSolver(1e-9)
                .solve(1000, a -> 2 * (t.cumulativeProbability(-a) + a * t.density(a)) - ALPHA / comparisons, 1, 1e6);
    }
}
