package io.tuplock.internal.sql.optimizer;

import io.tuplock.internal.sql.access.Costs;
import io.tuplock.internal.sql.exec.JoinKind;
import io.tuplock.internal.sql.expr.CompareExpr;
import io.tuplock.internal.sql.optimizer.Distinct.Overlap;
import java.util.List;

/**
 * What PostgreSQL's planner takes each method of joining to cost, while the rows fit in memory.
 *
 * @param singleMatch whether the search for an outer row ends at its first match
 * @param matchedShare then, the share of outer rows that have one
 * @param matches and how many each of those has
 * @param keyShare the share of all pairs whose keys are equal
 */
record JoinCosts(JoinKind kind, boolean singleMatch, double matchedShare, double matches, double keyShare) {
    private static final double MIN_BUCKETS = 1024;

    static double buckets(double rows) {
        return Math.max(MIN_BUCKETS, Math.scalb(1.0, Math.getExponent(Math.max(1, rows - 1)) + 1));
    }

    /** The share of the inner rows that are read before the first match. */
    private double searched() {
        return 2 / (matches + 1);
    }

    PathCost nestedLoop(Path outer, Path inner, double perPair, boolean isLookup) {
        double again = inner.again().run();
        double run = outer.cost().run() + (outer.rows() - 1) * inner.again().startup();
        if (!singleMatch) {
            run += inner.cost().run() + (outer.rows() - 1) * again + perPair * outer.rows() * inner.rows();
            return start(outer, inner).plus(0, run);
        }
        double hits = Math.rint(outer.rows() * matchedShare);
        double misses = outer.rows() - hits;
        double pairs = hits * inner.rows() * searched();
        if (isLookup) {
            run += (inner.cost().run() + Math.max(0, hits - 1) * again) * searched() + misses * again / inner.rows();
        } else {
            // The first search is taken to be a whole one.
            pairs += misses * inner.rows();
            run += inner.cost().run()
                    + again * (misses >= 1 ? misses - 1 + hits * searched() : (hits - 1) * searched());
        }
        return start(outer, inner).plus(0, run + perPair * pairs);
    }

    /** @param bucket the share of the inner rows that lie in one bucket */
    PathCost hashJoin(Path outer, Path inner, List<CompareExpr> keys, double bucket, double perPair) {
        double hashing = Costs.OPERATOR * keys.size();
        double compared;
        double pairs;
        if (singleMatch) {
            double hits = Math.rint(outer.rows() * matchedShare);
            double misses = outer.rows() - hits;
            compared = hits * PathCost.rows(inner.rows() * bucket * searched()) / 2
                    + misses * PathCost.rows(inner.rows() / buckets(inner.rows())) / 20;
            pairs = kind == JoinKind.ANTI ? misses : hits;
        } else {
            compared = outer.rows() * PathCost.rows(inner.rows() * bucket) / 2;
            pairs = equalPairs(outer, inner);
        }
        return start(outer, inner)
                .plus(
                        inner.cost().run() + (hashing + Costs.TUPLE) * inner.rows(),
                        outer.cost().run()
                                + hashing * outer.rows()
                                + PathCost.ofTesting(keys) * compared
                                + perPair * pairs);
    }

    /** @param rereads whether inner rows are read again for outer rows with the same key */
    PathCost mergeJoin(
            Path outer, Path inner, List<CompareExpr> keys, List<Overlap> parts, boolean rereads, double perPair) {
        double pairs = equalPairs(outer, inner);
        double outerSkipped = Math.rint(outer.rows() * parts.get(0).start());
        double innerSkipped = Math.rint(inner.rows() * parts.get(1).start());
        double outerRead = PathCost.rows(outer.rows() * parts.get(0).end());
        double innerRead = PathCost.rows(inner.rows() * parts.get(1).end());
        double repeats = 1 + (rereads ? Math.max(0, pairs - inner.rows()) / innerRead : 0);
        double perOuter = outer.cost().run() / outer.rows() + PathCost.ofTesting(keys);
        double innerRun = inner.cost().run() * (innerRead - innerSkipped) / inner.rows();
        double comparing = PathCost.ofTesting(keys) * repeats;
        return start(outer, inner)
                .plus(
                        perOuter * outerSkipped + (inner.cost().run() / inner.rows() + comparing) * innerSkipped,
                        perOuter * (outerRead - outerSkipped)
                                + Math.min(innerRun * repeats, innerRun + Costs.OPERATOR * innerRead * repeats)
                                + comparing * (innerRead - innerSkipped)
                                + perPair * pairs);
    }

    /** A lookup whose results PostgreSQL would remember, so that this share of the calls cost next to nothing. */
    static Path memoized(Path lookup, double repeats) {
        PathCost cost = lookup.cost();
        double again = cost.total() * (1 - repeats) + Costs.TUPLE + Costs.OPERATOR * (1 + lookup.rows());
        return lookup.under(cost.plus(Costs.TUPLE, 0), same -> same)
                .withRescan(new PathCost(cost.startup() * (1 - repeats) + Costs.TUPLE, again, 0));
    }

    private double equalPairs(Path outer, Path inner) {
        return PathCost.rows(keyShare * outer.rows() * inner.rows());
    }

    private static PathCost start(Path outer, Path inner) {
        double startup = outer.cost().startup() + inner.cost().startup();
        return new PathCost(
                startup, startup, outer.cost().disabled() + inner.cost().disabled());
    }
}
