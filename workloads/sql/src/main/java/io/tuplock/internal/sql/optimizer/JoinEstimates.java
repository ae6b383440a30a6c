package io.tuplock.internal.sql.optimizer;

import io.tuplock.internal.sql.ast.Expression;
import io.tuplock.internal.sql.exec.JoinKind;
import io.tuplock.internal.sql.expr.AnyOf;
import io.tuplock.internal.sql.expr.ColumnValue;
import io.tuplock.internal.sql.expr.CompareExpr;
import io.tuplock.internal.sql.expr.Constant;
import io.tuplock.internal.sql.expr.Expr;
import io.tuplock.internal.sql.expr.Negation;
import io.tuplock.internal.sql.expr.SystemColumn;
import io.tuplock.internal.sql.optimizer.Distinct.Overlap;
import io.tuplock.internal.sql.type.SqlType;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What share of rows, or of pairs of rows, conditions let through, by PostgreSQL's rules. */
final class JoinEstimates {
    private static final double INEQUALITY = 1.0 / 3;
    private static final double EQUALITY = 0.005;
    private static final double UNKNOWN = 0.5;

    private final JoinProblem problem;
    private final List<Rel> bases;

    JoinEstimates(JoinProblem problem, List<Rel> bases) {
        this.problem = problem;
        this.bases = bases;
    }

    /** For a condition on an entry that has no statistics. */
    static double guess(Expr condition, RangeEntry entry) {
        if (condition instanceof Negation not) {
            return 1 - guess(not.operand(), entry);
        } else if (condition instanceof AnyOf any) {
            int items =
                    any.set() instanceof Constant list && list.value() instanceof List<?> values ? values.size() : 10;
            return Math.min(1, items / distinct(any.operand(), entry).count());
        } else if (condition instanceof CompareExpr test) {
            boolean onLeft = !Collections.disjoint(test.left().rows(), entry.rows());
            return comparison(
                    test,
                    1 / distinct(onLeft ? test.left() : test.right(), entry).count());
        }
        return other(condition);
    }

    private static double comparison(CompareExpr test, double equal) {
        return switch (test.kind()) {
            case EQUAL -> equal;
            case NOT_EQUAL -> 1 - equal;
            default -> INEQUALITY;
        };
    }

    private static double other(Expr condition) {
        return condition.written() instanceof Expression.IsNull
                ? EQUALITY
                : condition.written() instanceof Expression.Call ? INEQUALITY : UNKNOWN;
    }

    private static Distinct distinct(Expr value, RangeEntry entry) {
        if (SystemColumn.isCtid(value)) {
            return Distinct.exactly(PathCost.rows(entry.tuples()));
        }
        return value instanceof ColumnValue column
                        && column.row() == entry.rows().get(0)
                ? entry.distinct(column.column())
                : Distinct.unknown(entry.tuples());
    }

    private @Nullable Rel baseOf(Expr value) {
        long reads = problem.reads(value);
        return Long.bitCount(reads) == 1 ? bases.get(Long.numberOfTrailingZeros(reads)) : null;
    }

    private Distinct distinct(Expr value) {
        Rel base = baseOf(value);
        return base == null
                ? problem.reads(value) == 0 ? Distinct.exactly(1) : Distinct.unknown(Double.MAX_VALUE)
                : distinct(value, Objects.requireNonNull(base.entry));
    }

    /** The share of all pairs. */
    double ofPairs(List<? extends Expr> conditions) {
        double share = 1;
        for (Expr condition : conditions) {
            share *= ofPairs(condition);
        }
        return share;
    }

    private double ofPairs(Expr condition) {
        if (condition instanceof CompareExpr test) {
            return comparison(test, distinct(test.left()).equalPairs(distinct(test.right())));
        }
        return condition instanceof Negation not ? 1 - ofPairs(not.operand()) : other(condition);
    }

    /** The share of the outer rows that have a match. */
    double ofMatched(List<Expr> conditions, Rel outer, Rel inner) {
        double share = 1;
        for (Expr condition : conditions) {
            CompareExpr key = problem.asKey(condition, outer.members, inner.members);
            if (key == null) {
                share *= condition instanceof CompareExpr test && test.kind() == CompareExpr.Kind.NOT_EQUAL
                        ? 1
                        : ofPairs(condition);
                continue;
            }

            Rel base = baseOf(key.right());
            double rows = Math.min(inner.rows, base == null ? inner.rows : base.rows);
            double matched = distinct(key.left()).matchedIn(distinct(key.right()), rows);
            share *= Math.min(matched, inner.rows * ofPairs(key));
        }
        return share;
    }

    /** The share of a hash table's rows that lie in the bucket of a key. */
    double ofBucket(Expr key, double buckets) {
        Distinct distinct = distinct(key);
        Rel base = baseOf(key);
        if (distinct.isDefault() || base == null) {
            return 0.1;
        }
        double left = PathCost.rows(distinct.count()
                * base.rows
                / Objects.requireNonNull(base.entry).tuples());
        return Math.min(1, distinct.skew() / Math.min(left, buckets));
    }

    /** How much of each side a merge join reads. Only one side can begin late, and only one end early. */
    List<Overlap> ofMerge(CompareExpr key, JoinKind kind) {
        Overlap outer = distinct(key.left()).within(distinct(key.right()));
        Overlap inner = distinct(key.right()).within(distinct(key.left()));
        return List.of(
                kind.keepsUnmatchedOuter() ? Overlap.WHOLE : believed(outer, inner),
                kind.keepsUnmatchedInner() ? Overlap.WHOLE : believed(inner, outer));
    }

    private static Overlap believed(Overlap own, Overlap other) {
        Overlap part =
                new Overlap(own.start() > other.start() ? own.start() : 0, own.end() < other.end() ? own.end() : 1);
        return part.start() < part.end() ? part : Overlap.WHOLE;
    }

    /** The share of so many lookups that look for values which an earlier one did. */
    double ofRepeats(List<Expr> keys, double lookups) {
        return keys.stream().anyMatch(key -> distinct(key).isDefault()) ? 0 : 1 - groups(keys, lookups) / lookups;
    }

    /** How many combinations of values so many rows have. Mirrors estimate_num_groups. */
    double groups(List<Expr> keys, double rows) {
        Map<Rel, Double> perEntry = new LinkedHashMap<>();
        Set<Object> seen = new HashSet<>();
        double groups = 1;
        for (Expr key : keys) {
            if (key.isVolatile()) {
                return rows;
            } else if (key.type().is(SqlType.BOOL)) {
                groups *= 2;
                continue;
            }
            Exprs.parts(key)
                    .filter(part -> (part instanceof ColumnValue || SystemColumn.isCtid(part))
                            && seen.add(Exprs.identity(part)))
                    .forEach(column -> {
                        Rel base = baseOf(column);
                        if (base != null) {
                            perEntry.merge(
                                    base,
                                    distinct(column).count(),
                                    (a, b) -> Math.max(Math.max(a, b), Math.min(a * b, tuples(base) / 10)));
                        }
                    });
        }
        for (Map.Entry<Rel, Double> each : perEntry.entrySet()) {
            double tuples = tuples(each.getKey());
            double distinct = Math.min(each.getValue(), tuples);
            double missed = Math.max(0, 1 - each.getKey().rows / tuples);
            groups *= PathCost.rows(distinct * (1 - Math.pow(missed, tuples / distinct)));
        }
        return PathCost.rows(Math.min(groups, rows));
    }

    private static double tuples(Rel base) {
        return Math.max(1, Objects.requireNonNull(base.entry).tuples());
    }
}
