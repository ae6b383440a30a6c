package io.tuplock.internal.sql.exec;

import io.tuplock.internal.sql.expr.CompareExpr;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs the inner side again for each outer row, which it may read: as LATERAL does, or an index scan for the key. */
public final class NestedLoop extends JoinNode {
    /** A plan that expected a few outer rows is hopeless for more than these. */
    private static final int MAX_WHOLE_SEARCHES = 32;

    private final @Nullable HashedRows table;
    private final boolean innerActs;
    private boolean innerHasEnded;
    private int searches;
    private @Nullable Iterator<HeldRow> found;

    /**
     * @param equalities those among its conditions, if the inner side gives the same rows each time.
     *     Past many outer rows they are looked up, which gives the same rows in the same order but not in quadratic time.
     * @param innerActs whether the inner side locks rows, so that it may be read to its end only once a search has been
     */
    public NestedLoop(PlanState state, Join join, List<CompareExpr> equalities, boolean innerActs) {
        super(state, join);
        this.innerActs = innerActs;
        table = equalities.isEmpty() ? null : new HashedRows(state, inner, equalities);
    }

    @Override
    void openSides() {
        searches = 0;
        innerHasEnded = false;
        found = null;
        outer.source().open();
    }

    @Override
    boolean nextOuter() {
        if (!outer.source().next()) {
            return false;
        }
        if (table == null || (found == null && (++searches <= MAX_WHOLE_SEARCHES || (innerActs && !innerHasEnded)))) {
            inner.source().open();
        } else {
            table.load();
            found = table.find().iterator();
        }
        return true;
    }

    @Override
    boolean nextCandidate() {
        if (found == null) {
            boolean any = inner.source().next();
            innerHasEnded |= !any;
            return any;
        } else if (!found.hasNext()) {
            return false;
        }
        inner.rows().restore(found.next().rows);
        return true;
    }

    @Override
    public PlanText explain(ExprText text) {
        if (inner.source() instanceof Lockstep) {
            return new PlanText("ProjectSet", outer.source().explain(text));
        }
        String name = kind == JoinKind.INNER ? "Nested Loop" : "Nested Loop" + kind.label + " Join";
        return explain(name, "", inner.source().explain(text), text);
    }
}
