package io.tuplock.internal.sql.optimizer;

import io.tuplock.internal.sql.expr.Expr;
import java.util.List;

/**
 * What tells one path from another to a transaction that waits for its locks. The texts are only ever compared.
 *
 * @param visit the order in which its rows come; empty if there is at most one
 * @param effects how its locking clauses and volatile conditions are run; empty if it has none
 * @param acts whether it locks or calls something volatile, and does not merely choose rows for what does
 * @param isRepeatable whether running it a second time has no further effect
 * @param reruns whether it runs, for each row of a join, something that is not repeatable
 * @param winsOnceCounted whether its order is that of a scan which is dear only until VACUUM or ANALYZE sees the table
 */
record LockFootprint(
        String visit, String effects, boolean acts, boolean isRepeatable, boolean reruns, boolean winsOnceCounted) {
    static LockFootprint visiting(String visit) {
        return new LockFootprint(visit, "", false, true, false, false);
    }

    LockFootprint winningOnceCounted(boolean wins) {
        return new LockFootprint(visit, effects, acts, isRepeatable, reruns, wins);
    }

    LockFootprint reordered(String order) {
        return new LockFootprint(
                visit.isEmpty() ? "" : order,
                effects,
                acts,
                isRepeatable,
                reruns,
                winsOnceCounted && !effects.isEmpty());
    }

    LockFootprint expanded() {
        return new LockFootprint(visit + "*", effects, acts, isRepeatable, reruns, winsOnceCounted);
    }

    LockFootprint ofOneRow() {
        return reordered("");
    }

    /** A node that keeps its rows runs its input once. */
    LockFootprint kept() {
        return new LockFootprint(visit, effects, acts, true, reruns, winsOnceCounted);
    }

    /** Something is done to each row in turn. */
    LockFootprint acting(boolean repeatable) {
        return new LockFootprint(
                visit, effects + "[" + visit + "]", true, isRepeatable && repeatable, reruns, winsOnceCounted);
    }

    /** The order decides which rows or values come out, and something else acts on those. */
    LockFootprint choosing() {
        return new LockFootprint(visit, effects + "[" + visit + "]", acts, isRepeatable, reruns, winsOnceCounted);
    }

    /** These are evaluated for each row. */
    LockFootprint testing(List<Expr> conditions) {
        for (Expr condition : conditions) {
            boolean correlated = !condition.rows().isEmpty();
            boolean isVolatile = correlated ? Exprs.containsVolatile(condition) : condition.isVolatile();
            if (isVolatile || (correlated && Exprs.containsLocking(condition))) {
                return acting(!isVolatile);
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
                acts || inner.acts,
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
