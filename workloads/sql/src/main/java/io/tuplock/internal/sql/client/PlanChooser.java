package io.tuplock.internal.sql.client;

/** Picks among the plans of a statement that PostgreSQL might run in several ways, which lock differently. */
@FunctionalInterface
public interface PlanChooser {
    /**
     * Called before each execution of such a statement, also inside a function. Where the rows themselves leave
     * something open, as ties in a sort do, it is called as the statement meets them. If close plans differ only in the
     * order of their rows, the first call is no close call. A last one follows the statement, unless it had at most one row.
     *
     * @param plans how many it has, at least two; or 1 in that last call, when nothing is left to choose
     * @param closeCall whether PostgreSQL may well take another than the first: it costs nearly the same, or it reruns a
     *     locking subquery
     * @return the plan to run, where 0 is the likeliest
     */
    int choose(int plans, boolean closeCall);

    /** Called when a recheck needs a partition that PostgreSQL 18.6 prunes from it by mistake. tuplock reads it. */
    default void recheckNeedsPrunedPartition() {}
}
