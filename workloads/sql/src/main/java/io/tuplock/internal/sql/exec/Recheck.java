package io.tuplock.internal.sql.exec;

import io.tuplock.internal.sql.expr.FromRow;
import org.jspecify.annotations.Nullable;

/**
 * EvalPlanQual over a statement's FROM and WHERE. A table whose row was locked stands at the later version; every other
 * stays at the row that it was joined to, and is not read again. Those are PostgreSQL's row marks.
 */
final class Recheck {
    private final NodeInput input;
    private FromRow.Saved @Nullable [] scanned;

    Recheck(NodeInput input) {
        this.input = input;
    }

    /** Comes before any row is moved to a later version. A join may still need the one that it gave. */
    void prepare() {
        if (input.rows().size() > 1) {
            scanned = input.rows().borrow();
        }
    }

    static boolean holds(PlanState state, NodeInput input) {
        state.rechecks++;
        boolean outer = state.inRecheck;
        state.inRecheck = true;
        boolean holds = input.source().recheck(() -> true);
        state.inRecheck = outer;
        return holds;
    }

    void putBack() {
        if (scanned != null) {
            input.rows().restore(scanned);
            scanned = null;
        }
    }
}
