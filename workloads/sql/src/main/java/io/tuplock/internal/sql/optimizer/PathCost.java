package io.tuplock.internal.sql.optimizer;

import io.tuplock.internal.sql.access.Costs;
import io.tuplock.internal.sql.expr.Expr;
import java.util.List;

/**
 * An estimate, in PostgreSQL's units.
 *
 * @param startup what is spent before the first row
 * @param disabled how many of its nodes an {@code enable_} setting has turned off, which weighs more than any cost
 */
record PathCost(double startup, double total, int disabled) {
    static final PathCost NONE = new PathCost(0, 0, 0);

    /** PostgreSQL takes costs within this factor to be equal. */
    static final double FUZZ = 1.01;

    private static final double ROUNDING = 1.0000000001;
    private static final double MAX_ROWS = 1e100;

    /** An estimate of rows is a whole number, and at least one. */
    static double rows(double estimate) {
        return Math.min(Math.max(1, Math.rint(estimate)), MAX_ROWS);
    }

    static double ofTesting(List<? extends Expr> conditions) {
        return Costs.of(List.copyOf(conditions));
    }

    double run() {
        return total - startup;
    }

    PathCost plus(double beforeFirstRow, double afterwards) {
        return new PathCost(startup + beforeFirstRow, total + beforeFirstRow + afterwards, disabled);
    }

    /** The cost of reading this and another side by side. */
    PathCost beside(PathCost other) {
        return new PathCost(startup + other.startup, total + other.total, disabled + other.disabled);
    }

    /** The cost of a node that reads all of this before it gives a row. */
    PathCost blocking(double beforeFirstRow, double afterwards) {
        return new PathCost(total, total, disabled).plus(beforeFirstRow, afterwards);
    }

    /** The same rows sorted, of which only the first {@code bound} are kept. */
    PathCost sorted(double rows, double bound) {
        return blocking(Costs.sort(rows, bound), Costs.OPERATOR * Math.max(rows, 2));
    }

    /** The same rows sorted group by group, where the groups come in order. Mirrors cost_incremental_sort. */
    PathCost sortedInGroups(double rows, double groups, double bound) {
        double all = Math.max(rows, 2);
        PathCost group = new PathCost(0, run() / groups, 0).sorted(all / groups, bound);
        return new PathCost(
                startup + group.startup, startup + groups * group.total + Costs.TUPLE * (all + 2 * groups), disabled);
    }

    PathCost unless(boolean enabled) {
        return enabled ? this : new PathCost(startup, total, disabled + 1);
    }

    /** The cost of getting the rows that are {@code wanted}: all if that is 0, a share if it is below 1, or so many. */
    double fraction(double wanted, double rows) {
        double share = wanted < 1 ? wanted : wanted / rows;
        return share <= 0 || share >= 1 ? total : startup + share * run();
    }

    /** Of two that cost about the same in all, the one that starts sooner wins. Mirrors add_path. */
    boolean beats(PathCost other) {
        if (disabled != other.disabled) {
            return disabled < other.disabled;
        } else if (total * FUZZ < other.total || other.total * FUZZ < total) {
            return total < other.total;
        } else if (startup * FUZZ < other.startup || other.startup * FUZZ < startup) {
            return startup < other.startup;
        }
        return total * ROUNDING < other.total;
    }
}
