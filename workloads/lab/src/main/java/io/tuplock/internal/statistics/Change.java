package io.tuplock.internal.statistics;

/** How much higher one arm's mean is than the baseline's, in percent, with its 95% interval. */
public record Change(double percent, double low, double high) {
    private static final int MOST_RUNS = 1_000_000;

    /**
     * Welch's interval for the logarithm of the ratio of the means. Each sample needs two runs and a mean above zero.
     *
     * @param comparisons how many arms are set against this baseline; their intervals widen so as to hold together
     */
    public static Change between(Sample baseline, Sample arm, int comparisons) {
        if (!canCompare(baseline, arm)) {
            throw new IllegalArgumentException("cannot compare " + arm + " with " + baseline);
        }
        double ratio = arm.mean() / baseline.mean();
        double factor = StrictMath.exp(logMargin(baseline, arm, comparisons));
        return new Change(100 * (ratio - 1), 100 * (ratio / factor - 1), 100 * (ratio * factor - 1));
    }

    public static boolean canCompare(Sample baseline, Sample arm) {
        return baseline.size() > 1 && arm.size() > 1 && baseline.mean() > 0 && arm.mean() > 0;
    }

    /** The runs per arm after which an interval is expected to be ±{@code percent}, if they vary as these did. */
    public static int runsFor(double percent, Sample baseline, Sample arm, int comparisons) {
        double target = StrictMath.log1p(percent / 100 * baseline.mean() / arm.mean());
        int tooFew = 1;
        int enough = MOST_RUNS;
        while (enough - tooFew > 1) {
            int runs = (tooFew + enough) / 2;
            if (logMargin(resized(baseline, runs), resized(arm, runs), comparisons) <= target) {
                enough = runs;
            } else {
                tooFew = runs;
            }
        }
        return enough;
    }

    /** Half the interval's width, in percentage points. */
    public double margin() {
        return (high - low) / 2;
    }

    private static Sample resized(Sample sample, int size) {
        return new Sample(size, sample.mean(), sample.variance());
    }

    private static double logMargin(Sample baseline, Sample arm, int comparisons) {
        double a = baseline.varianceOfMean() / (baseline.mean() * baseline.mean());
        double b = arm.varianceOfMean() / (arm.mean() * arm.mean());
        return Sample.welchMargin(a, baseline.size(), b, arm.size(), comparisons);
    }
}
