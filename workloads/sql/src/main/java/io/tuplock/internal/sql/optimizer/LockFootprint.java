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
record LockFootprint(String visit, String effects, boolean isRepeatable, boolean reruns, boolean winsOnceCounted) {
    static LockFootprint visiting(String visit) {
        return new LockFootprint(visit, "", true, false, false);
    }

    LockFootprint winningOnceCounted(boolean wins) {
        return new LockFootprint(visit, effects, isRepeatable, reruns, wins);
    }

    LockFootprint reordered(String order) {
        return new LockFootprint(
                visit.isEmpty() ? "" : order, effects, isRepeatable, reruns, winsOnceCounted && !effects.isEmpty());
    }

    LockFootprint expanded() {
        return new LockFootprint(visit + "*", effects, isRepeatable, reruns, winsOnceCounted);
    }

    LockFootprint ofOneRow() {
        return reordered("");
    }

    /** A node that keeps its rows runs its input once. */
    LockFootprint kept() {
        return new LockFootprint(visit, effects, true, reruns, winsOnceCounted);
    }

    /** Something is done to each row in turn. */
    LockFootprint acting(boolean repeatable) {
        return new LockFootprint(
                visit, effects + "[" + visit + "]", isRepeatable && repeatable, reruns, winsOnceCounted);
    }

    LockFootprint testing(List<Expr> conditions) {
        for (Expr condition : conditions) {
            if (condition.isVolatile() || (!condition.rows().isEmpty() && Exprs.containsLocking(condition))) {
                return acting(!condition.isVolatile());
            }
        }
        return this;
    }

    /** This side drives a join with another, which may be run {@code again} for each of its rows. */
    LockFootprint joined(String method, LockFootprint inner, String order, boolean again) {
        boolean harms = again && !inner.isRepeatable && !visit.isEmpty();
        return new LockFootprint(
                order,
                effects.isEmpty() && inner.effects.isEmpty()
                        ? ""
                        : method + (harms ? "!(" : "(") + effects + "," + inner.effects + ")",
                isRepeatable && inner.isRepeatable,
                reruns || inner.reruns || harms,
                false);
    }

    /** Whether PostgreSQL may come to take this path whatever it costs today, for a reason that the other lacks. */
    boolean outlives(LockFootprint other) {
        return (reruns && !other.reruns) || (winsOnceCounted && !other.winsOnceCounted);
    }

    boolean isLike(LockFootprint other, boolean orderMatters) {
        return effects.equals(other.effects) && (!orderMatters || visit.equals(other.visit));
    }
}
