package io.tuplock.internal.sql.optimizer;

import io.tuplock.internal.sql.catalog.ColumnStatistics;
import io.tuplock.internal.sql.catalog.ColumnStatistics.Common;
import io.tuplock.internal.sql.expr.CompareExpr;
import io.tuplock.internal.sql.expr.Values;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The values in a column, as the planner imagines them when it joins on it.
 *
 * @param isDefault whether the count is a guess that says nothing of the data
 */
record Distinct(double count, boolean isDefault, @Nullable ColumnStatistics statistics) {
    static final double DEFAULT = 200;

    /** The shares of a sorted input that lie before the first possible match, and up to the last. */
    record Overlap(double start, double end) {
        static final Overlap WHOLE = new Overlap(0, 1);

        Overlap reversed() {
            return new Overlap(1 - end, 1 - start);
        }
    }

    static Distinct exactly(double count) {
        return new Distinct(count, false, null);
    }

    static Distinct unknown(double tuples) {
        return new Distinct(PathCost.rows(Math.min(tuples, DEFAULT)), tuples >= DEFAULT, null);
    }

    private double present() {
        return statistics == null ? 1 : 1 - statistics.nullShare();
    }

    private List<Common> common() {
        return statistics == null ? List.of() : statistics.common();
    }

    private static double sum(List<Common> values) {
        return values.stream().mapToDouble(Common::share).sum();
    }

    /** Those of its common values that are among these. */
    private List<Common> shared(List<Common> others) {
        return common().stream()
                .filter(mine -> others.stream().anyMatch(other -> compare(mine.value(), other.value()) == 0))
                .toList();
    }

    private int compare(Object a, Object b) {
        return Values.compare(Objects.requireNonNull(statistics).type(), a, b);
    }

    private boolean comparesWith(Distinct other) {
        return statistics != null
                && other.statistics != null
                && Exprs.family(statistics.type()).equals(Exprs.family(other.statistics.type()));
    }

    private boolean hasCommonValuesLike(Distinct other) {
        return comparesWith(other) && !common().isEmpty() && !other.common().isEmpty();
    }

    /** The share of all pairs of rows in which the two columns are equal. */
    double equalPairs(Distinct other) {
        return hasCommonValuesLike(other)
                ? Math.min(pairsSeenFromHere(other), other.pairsSeenFromHere(this))
                : present() * other.present() / Math.max(count, other.count);
    }

    /** Values common to both match exactly. Every other is taken to match one of those that the other side has left. */
    private double pairsSeenFromHere(Distinct other) {
        List<Common> both = shared(other.common());
        double pairs = both.stream()
                .mapToDouble(mine -> mine.share() * sum(other.shared(List.of(mine))))
                .sum();
        double rareThere = Math.max(0, other.present() - sum(other.common()));
        if (other.count > other.common().size()) {
            pairs += (sum(common()) - sum(both))
                    * rareThere
                    / (other.count - other.common().size());
        }
        if (other.count > both.size()) {
            pairs += Math.max(0, present() - sum(common()))
                    * (other.present() - sum(other.shared(both)))
                    / (other.count - both.size());
        }
        return pairs;
    }

    /** The share of its rows that have an equal among so many rows of another column. */
    double matchedIn(Distinct other, double rows) {
        double offered = Math.min(other.count, rows);
        List<Common> sure = hasCommonValuesLike(other)
                ? shared(other.common().stream().limit((long) offered).toList())
                : List.of();
        boolean known = !isDefault && (!other.isDefault || rows <= other.count);
        double likely = !known ? 0.5 : count <= offered ? 1 : (offered - sure.size()) / (count - sure.size());
        return sum(sure) + likely * Math.max(0, present() - sum(sure));
    }

    /** How many times as frequent as the average its commonest value is. */
    double skew() {
        return common().isEmpty() ? 1 : Math.max(1, common().get(0).share() * count / present());
    }

    /** The part of this column that lies between the least and the greatest value of another. */
    Overlap within(Distinct other) {
        List<Object> theirs = comparesWith(other) ? other.samples() : List.of();
        if (statistics == null || theirs.isEmpty() || samples().isEmpty()) {
            return Overlap.WHOLE;
        }
        return new Overlap(
                statistics.shareWhere(CompareExpr.Kind.LESS, Collections.min(theirs, this::compare), count),
                statistics.shareWhere(CompareExpr.Kind.LESS_OR_EQUAL, Collections.max(theirs, this::compare), count));
    }

    /** Values among which are its least and its greatest, if those are known. */
    private List<Object> samples() {
        List<Object> histogram = Objects.requireNonNull(statistics).histogram();
        return histogram.isEmpty() && present() - sum(common()) > 1e-5
                ? List.of()
                : Stream.concat(histogram.stream(), common().stream().map(Common::value))
                        .toList();
    }
}
