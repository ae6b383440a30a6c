package io.tuplock.internal.sql.exec;

import io.tuplock.internal.sql.access.OrderKey;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The rows of a sort whose keys are equal. tuplock keeps them in the order that they came in. Where PostgreSQL's sort
 * may not, and the order decides what is locked, the statement depends on the plan from the first tie that it reads.
 */
final class Ties {
    /** PostgreSQL keeps the order of fewer rows than these, and of any number that are sorted already. */
    private static final int FEWEST_UNSTABLE = 7;

    private static final int MAX_WAYS = 8;

    private final PlanState state;
    private final List<OrderKey> keys;
    private final boolean matter;
    private boolean inDoubt;
    private int way;
    private int settled;

    Ties(PlanState state, List<OrderKey> keys, boolean matter) {
        this.state = state;
        this.keys = keys;
        this.matter = matter;
    }

    /** Comes before each sort. Of more than twice the {@code wanted} rows PostgreSQL keeps a heap, which has no order. */
    void beforeSort(List<HeldRow> rows, long count, long wanted) {
        way = -1;
        settled = 0;
        inDoubt = matter && ((count - 1) / 2 >= wanted ? wanted > 1 : count >= FEWEST_UNSTABLE && !areSorted(rows));
    }

    private boolean areSorted(List<HeldRow> rows) {
        return IntStream.range(1, rows.size()).allMatch(i -> compare(rows, i - 1, i) <= 0);
    }

    /** Comes before each of the sorted rows is read. Each way begins every run of ties with another of its rows. */
    void beforeRead(List<HeldRow> rows, int position) {
        if (!inDoubt || way == 0 || position < settled) {
            return;
        }
        settled = position + 1;
        while (settled < rows.size() && compare(rows, position, settled) == 0) {
            settled++;
        }
        if (settled - position > 1) {
            way = way < 0 ? state.choose(Math.min(settled - position, MAX_WAYS)) : way;
            Collections.rotate(rows.subList(position, settled), -way);
        }
    }

    private int compare(List<HeldRow> rows, int first, int second) {
        return SortNode.compare(keys, rows.get(first).keys, rows.get(second).keys);
    }
}
