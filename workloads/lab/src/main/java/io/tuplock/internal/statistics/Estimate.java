package io.tuplock.internal.statistics;

/** How much higher one arm's mean is than the baseline's, in percent, with its 95% interval. */
public record Estimate(double percent, double low, double high) {
    /** Half the interval's width, in percentage points. */
    public double margin() {
        return (high - low) / 2;
    }
}
