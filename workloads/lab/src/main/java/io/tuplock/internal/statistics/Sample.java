package io.tuplock.internal.statistics;

import java.util.Collection;
import java.util.function.ToDoubleFunction;
import org.apache.commons.math3.distribution.ChiSquaredDistribution;
import org.apache.commons.math3.distribution.TDistribution;
import org.apache.commons.math3.stat.StatUtils;

/** One figure from each of several independent runs. */
public record Sample(int size, double mean, double variance) {
    /** The chance that any interval of a family misses the truth. */
    private static final double ALPHA = 0.05;

    public static Sample of(double... figures) {
        if (figures.length == 0) {
            throw new IllegalArgumentException("a sample needs a run");
        }
        return new Sample(figures.length, StatUtils.mean(figures), StatUtils.variance(figures));
    }

    public static <T> Sample of(Collection<T> runs, ToDoubleFunction<? super T> figure) {
        return of(runs.stream().mapToDouble(figure).toArray());
    }

    /** Half the width of the mean's 95% interval. Needs two runs. */
    public double margin() {
        return criticalValue(size - 1, 1) * Math.sqrt(varianceOfMean());
    }

    /** With a variance that the true one is below three times in four, for planning from a small pilot. */
    public Sample withCautiousVariance() {
        double quantile = new ChiSquaredDistribution(null, size - 1).inverseCumulativeProbability(0.25);
        return new Sample(size, mean, variance * (size - 1) / quantile);
    }

    /** Whether the two means are further apart than noise explains, by Welch's test at 95%. */
    public boolean differsFrom(Sample other) {
        return size > 1
                && other.size > 1
                && Math.abs(mean - other.mean)
                        > welchMargin(varianceOfMean(), size, other.varianceOfMean(), other.size, 1);
    }

    /** Half the width of the interval for a difference of two means, which have variances {@code a} and {@code b}. */
    static double welchMargin(double a, int runsA, double b, int runsB, int comparisons) {
        if (a + b == 0) {
            return 0;
        }
        double share = a / (a + b);
        double degreesOfFreedom = 1 / (share * share / (runsA - 1) + (1 - share) * (1 - share) / (runsB - 1));
        return criticalValue(degreesOfFreedom, comparisons) * Math.sqrt(a + b);
    }

    double varianceOfMean() {
        return variance / size;
    }

    /** Student's t for a two-sided interval, one of {@code comparisons} that must hold together (Bonferroni). */
    private static double criticalValue(double degreesOfFreedom, int comparisons) {
        return new TDistribution(null, degreesOfFreedom).inverseCumulativeProbability(1 - ALPHA / 2 / comparisons);
    }
}
