package io.tuplock.internal.statistics;

/** The ends of a 95% interval. */
public record Bounds(double low, double high) {
    public double margin() {
        return (high - low) / 2;
    }
}
