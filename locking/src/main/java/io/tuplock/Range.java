package io.tuplock;

import org.jspecify.annotations.Nullable;

/**
 * Which keys of an index a statement wants, and in which direction. Immutable: each method returns a new one.
 *
 * <p>The values are the statement's first arguments: those of the prefix, then the lower bound, then the upper. So on an
 * index of (a, b), {@code Range.prefix(1).atLeast().below()} means {@code a = $1 AND b >= $2 AND b < $3}. NULLs sort
 * last, and a NULL neither equals an argument nor lies within a bound. Text sorts by code point.
 */
public final class Range {
    enum Limit {
        INCLUSIVE,
        EXCLUSIVE
    }

    final int prefix;
    final @Nullable Limit lower;
    final @Nullable Limit upper;
    final boolean isDescending;

    private Range(int prefix, @Nullable Limit lower, @Nullable Limit upper, boolean isDescending) {
        this.prefix = prefix;
        this.lower = lower;
        this.upper = upper;
        this.isDescending = isDescending;
    }

    /** Every key. */
    public static Range all() {
        return prefix(0);
    }

    /**
     * The keys whose first columns equal the first arguments.
     *
     * @throws IllegalArgumentException if the number of columns is negative
     */
    public static Range prefix(int columns) {
        if (columns < 0) {
            throw new IllegalArgumentException("a prefix cannot have " + columns + " columns");
        }
        return new Range(columns, null, null, false);
    }

    /** Sets the lower bound on the column after the prefix: {@code >=}. */
    public Range atLeast() {
        return new Range(prefix, Limit.INCLUSIVE, upper, isDescending);
    }

    /** Sets the lower bound on the column after the prefix: {@code >}. */
    public Range above() {
        return new Range(prefix, Limit.EXCLUSIVE, upper, isDescending);
    }

    /** Sets the upper bound on the column after the prefix: {@code <=}. */
    public Range atMost() {
        return new Range(prefix, lower, Limit.INCLUSIVE, isDescending);
    }

    /** Sets the upper bound on the column after the prefix: {@code <}. */
    public Range below() {
        return new Range(prefix, lower, Limit.EXCLUSIVE, isDescending);
    }

    /** Visits the greatest key first. */
    public Range descending() {
        return new Range(prefix, lower, upper, true);
    }

    boolean isBounded() {
        return lower != null || upper != null;
    }
}
