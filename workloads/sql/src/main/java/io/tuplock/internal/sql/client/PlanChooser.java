package io.tuplock.internal.sql.client;

/** Picks among the plans of a statement that PostgreSQL might run in several ways, which lock differently. */
@FunctionalInterface
public interface PlanChooser {
    /**
     * Called before each execution of such a statement, also inside a function.
     *
     * @param plans how many it has, at least two
     * @param closeCall whether another costs so nearly the same as the first that PostgreSQL may take it here and now
     * @return the plan to run, where 0 is the likeliest
     */
    int choose(int plans, boolean closeCall);
}
