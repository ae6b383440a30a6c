package io.tuplock.internal.pgbench.expression;

import java.util.Locale;
import java.util.random.RandomGenerator;

/** The distributions that pgbench's manual defines. Each gives an offset in {@code [0, size)}. */
final class Distributions {
    private static final double MIN_GAUSSIAN = 2;
    private static final double MIN_ZIPFIAN = 1.001;
    private static final double MAX_ZIPFIAN = 1000;

    private Distributions() {}

    /** How many integers lie between the bounds, both included. */
    static long size(long low, long high) {
        if (low > high) {
            throw new EvaluationException("empty range given to random");
        }
        long size = high - low + 1;
        if (size <= 0) {
            throw new EvaluationException("random range is too large");
        }
        return size;
    }

    /** An exponential distribution cut off at {@code parameter}, by inversion. */
    static long exponential(RandomGenerator random, long size, double parameter) {
        if (!(parameter > 0)) {
            throw badParameter("exponential parameter must be greater than zero", parameter);
        }
        return offset(-StrictMath.log1p(random.nextDouble() * StrictMath.expm1(-parameter)) / parameter, size);
    }

    /** A normal distribution cut off at {@code parameter} standard deviations, by Box and Muller's method. */
    static long gaussian(RandomGenerator random, long size, double parameter) {
        if (!(parameter >= MIN_GAUSSIAN)) {
            throw badParameter("gaussian parameter must be at least 2.000000", parameter);
        }
        double deviate;
        do {
            double radius = StrictMath.sqrt(-2 * StrictMath.log1p(-random.nextDouble()));
            deviate = radius * StrictMath.cos(2 * Math.PI * random.nextDouble());
        } while (Math.abs(deviate) >= parameter);
        return offset(0.5 + deviate / (2 * parameter), size);
    }

    /**
     * Rank k with a weight of k to the power of -s, by rejection-inversion: a draw under the curve x^-s is kept if it
     * falls in the part of k's strip whose area is k's weight. Few draws are rejected, whatever the size and s.
     */
    static long zipfian(RandomGenerator random, long size, double s) {
        if (!(s >= MIN_ZIPFIAN && s <= MAX_ZIPFIAN)) {
            throw badParameter("zipfian parameter must be in range [1.001, 1000]", s);
        }
        double first = areaUpTo(1.5, s) - 1;
        double last = areaUpTo((double) size + 0.5, s);
        while (true) {
            double area = first + random.nextDouble() * (last - first);
            double x = StrictMath.exp(StrictMath.log1p(area * (1 - s)) / (1 - s));
            long rank = Math.max(1, Math.min(size, Math.round(x)));
            if (rank == 1 || area >= areaUpTo((double) rank + 0.5, s) - StrictMath.pow((double) rank, -s)) {
                return rank - 1;
            }
        }
    }

    private static double areaUpTo(double x, double s) {
        return StrictMath.expm1((1 - s) * StrictMath.log(x)) / (1 - s);
    }

    private static long offset(double fraction, long size) {
        return Math.min(size - 1, (long) (fraction * (double) size));
    }

    private static EvaluationException badParameter(String rule, double parameter) {
        return new EvaluationException(String.format(Locale.ROOT, "%s (not %f)", rule, parameter));
    }
}
