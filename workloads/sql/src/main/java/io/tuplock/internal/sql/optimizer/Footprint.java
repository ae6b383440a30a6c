package io.tuplock.internal.sql.optimizer;

import io.tuplock.internal.sql.expr.Expr;
import java.util.List;

/**
 * What tells one path from another to a transaction that waits for its locks. The texts are only ever compared.
 *
 * @param visit the order in which its rows come; empty if there is at most one
 * @param effects how its locking clauses and volatile conditions are run; empty if it has none
 * @param isRepeatable whether running it a second time has no further effect
 * @param reruns whether it runs, for each row of a join, something that is not repeatable
 * @param winsOnceCounted whether its order is that of a scan which is dear only until VACUUM or ANALYZE sees the table
 */
record Footprint(String visit, String effects, boolean isRepeatable, boolean reruns, boolean winsOnceCounted) {
    static Footprint visiting(String visit) {
        return new Footprint(visit, "", true, false, false);
    }

    Footprint winningOnceCounted(boolean wins) {
        return new Footprint(visit, effects, isRepeatable, reruns, wins);
    }

    Footprint reordered(String order) {
        return new Footprint(
                visit.isEmpty() ? "" : order, effects, isRepeatable, reruns, winsOnceCounted && !effects.isEmpty());
    }

    Footprint expanded() {
        return new Footprint(visit + "*", effects, isRepeatable, reruns, winsOnceCounted);
    }

    Footprint ofOneRow() {
        return reordered("");
    }

    /** A node that keeps its rows runs its input once. */
    Footprint kept() {
        return new Footprint(visit, effects, true, reruns, winsOnceCounted);
    }

    /** Something is done to each row in turn. */
    Footprint acting(boolean repeatable) {
        return new Footprint(visit, effects + "[" + visit + "]", isRepeatable && repeatable, reruns, winsOnceCounted);
    }

    Footprint testing(List<Expr> conditions) {
        for (Expr condition : conditions) {
            if (condition.isVolatile() || (!condition.rows().isEmpty() && Exprs.containsLocking(condition))) {
                return acting(!condition.isVolatile());
            }
        }
        return this;
    }

    /** This side drives a join with another, which may be run {@code again} for each of its rows. */
    Footprint joined(String method, Footprint inner, String order, boolean again) {
        boolean harms = again && !inner.isRepeatable && !visit.isEmpty();
        return new Footprint(
                order,
                effects.isEmpty() && inner.effects.isEmpty()
                        ? ""
                        : method + (harms ? "!(" : "(") + effects + "," + inner.effects + ")",
                isRepeatable && inner.isRepeatable,
                reruns || inner.reruns || harms,
                false);
    }

    /** Whether PostgreSQL may come to take this path whatever it costs today, for a reason that the other lacks. */
    boolean outlives(Footprint other) {
        return (reruns && !other.reruns) || (winsOnceCounted && !other.winsOnceCounted);
    }

    boolean isLike(Footprint other, boolean orderMatters) {
        return effects.equals(other.effects) && (!orderMatters || visit.equals(other.visit));
    }
}
