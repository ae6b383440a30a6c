package io.tuplock.internal.sql.catalog;

import io.tuplock.internal.sql.expr.CompareExpr.Kind;
import io.tuplock.internal.sql.expr.Values;
import io.tuplock.internal.sql.type.SqlType;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * How one column's values are spread. A share is one of all the table's rows.
 *
 * @param distinct the number of different values; if negative, minus their share, so that it grows with the table
 * @param common the values that recur most, the commonest first
 * @param histogram values that divide all the others into groups of equal size, from the least to the greatest
 * @param correlation from -1 to 1: how well the order of the values agrees with that of the rows in the heap
 */
public record ColumnStatistics(
        SqlType type,
        double nullShare,
        int width,
        double distinct,
        List<Common> common,
        List<Object> histogram,
        double correlation) {

    public record Common(Object value, double share) {}

    public double distinctAmong(double rows) {
        return distinct < 0 ? -distinct * rows : distinct;
    }

    /** The share of rows with a value, which is null if it is not known yet. */
    public double shareEqualTo(@Nullable Object value, double values) {
        if (value == null) {
            return Math.min((1 - nullShare) / values, common.isEmpty() ? 1 : common.get(0).share);
        }
        for (Common each : common) {
            if (Values.compare(type, each.value, value) == 0) {
                return each.share;
            }
        }
        double rarest = common.isEmpty() ? 1 : common.get(common.size() - 1).share;
        return Math.min(uncommonShare() / Math.max(1, values - common.size()), rarest);
    }

    /** The share of rows on one side of a value. */
    public double shareWhere(Kind kind, Object value, double values) {
        return shareMatching(
                each -> kind.accepts(Values.compare(type, each, value)),
                histogram.isEmpty() ? 0.5 : partOfHistogram(kind, value, values));
    }

    /** The share of rows that pass a test, given the part of those without a common value that do. */
    public double shareMatching(Predicate<Object> test, double partOfUncommon) {
        double share = uncommonShare() * partOfUncommon;
        for (Common each : common) {
            share += test.test(each.value) ? each.share : 0;
        }
        return Math.min(1, share);
    }

    private double uncommonShare() {
        return Math.max(
                0, 1 - nullShare - common.stream().mapToDouble(Common::share).sum());
    }

    private double partOfHistogram(Kind kind, Object value, double values) {
        boolean above = kind.accepts(1);
        boolean equalCountsAsBelow = above != kind.accepts(0);
        int groups = histogram.size() - 1;
        int passed = (int) histogram.stream()
                .filter(bound -> Values.compare(type, bound, value) < (equalCountsAsBelow ? 1 : 0))
                .count();
        double below = passed == 0 ? 0 : 1;
        if (passed > 0 && passed <= groups) {
            double within = placeBetween(histogram.get(passed - 1), histogram.get(passed), value);
            double oneValue = values - common.size() > 1 ? 1 / (values - common.size()) : 0;
            below = (passed - 1 + within) / groups
                    + (passed == 1 ? oneValue * (1 - within) : 0)
                    - (equalCountsAsBelow ? 0 : oneValue);
        }
        double least = 0.01 / groups; // The table may have changed since, so nothing is ruled out.
        return Math.max(least, Math.min(1 - least, above ? 1 - below : below));
    }

    private static double placeBetween(Object low, Object high, Object value) {
        if (low instanceof Number from && high instanceof Number to && value instanceof Number at) {
            double place = (at.doubleValue() - from.doubleValue()) / (to.doubleValue() - from.doubleValue());
            return place >= 0 && place <= 1 ? place : 0.5;
        }
        return value.equals(low) ? 0 : value.equals(high) ? 1 : 0.5;
    }
}
