package io.tuplock.internal.sim;

/** The recent mean of something that changes in steps. As in Linux's load tracking, the past fades by half in 32 ms. */
final class LoadAverage {
    private static final double FADING_PER_NANO = 0.6931 / 32e6;

    private double level;
    private double mean;
    private long time;

    double at(long now) {
        // This stands in for the exponential, which would cost more than the rest of a wake.
        double x = (double) (now - time) * FADING_PER_NANO;
        mean = level + (mean - level) / (1 + x + x * x / 2);
        time = now;
        return mean;
    }

    void step(long change, long now) {
        at(now);
        level += (double) change;
    }

    /** Takes in the past of a task that has come from another core, or, if negative, gives it up. */
    void inherit(double past, long now) {
        mean = Math.max(0, at(now) + past);
    }
}
