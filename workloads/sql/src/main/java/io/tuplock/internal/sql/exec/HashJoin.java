package io.tuplock.internal.sql.exec;

import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Keeps all the inner rows by their keys. Those with one key are tried newest first, as in PostgreSQL. */
public final class HashJoin extends JoinNode {
    private final HashedRows table;
    private final boolean peeksAtOuter;

    private boolean built;
    private List<HeldRow> candidates = List.of();
    private int position;
    private @Nullable Iterator<HeldRow> unmatched;

    /** If it {@code peeksAtOuter} and finds no row, the inner side never runs, and so locks nothing. */
    public HashJoin(PlanState state, Join join, boolean peeksAtOuter) {
        super(state, join);
        this.table = new HashedRows(state, inner, join.keys());
        this.peeksAtOuter = peeksAtOuter;
    }

    @Override
    void openSides() {
        built = false;
        unmatched = null;
        outer.source().open();
    }

    @Override
    boolean nextOuter() {
        if (!(built ? outer.source().next() : firstOuter())) {
            return false;
        }
        candidates = table.find();
        position = candidates.size();
        return true;
    }

    private boolean firstOuter() {
        if (peeksAtOuter && !outer.source().next()) {
            return false;
        }
        built = true;
        table.load();
        if (kind.keepsUnmatchedInner() || kind == JoinKind.RIGHT_SEMI) {
            table.all().forEach(row -> row.matched = false);
        }
        return (table.hasKeys() || kind.keepsUnmatchedOuter())
                && (peeksAtOuter || outer.source().next());
    }

    /** Each inner row of a right semi or anti join needs one match only, so a key's matched rows are not tried again. */
    @Override
    boolean nextCandidate() {
        boolean needsOneMatch = kind == JoinKind.RIGHT_SEMI || kind == JoinKind.RIGHT_ANTI;
        while (position > 0) {
            HeldRow candidate = candidates.get(--position);
            if (!needsOneMatch || !candidate.matched) {
                inner.rows().restore(candidate.rows);
                return true;
            } else if (isByKeysAlone()) {
                position = 0;
            }
        }
        return false;
    }

    @Override
    void noteMatch() {
        candidates.get(position).matched = true;
    }

    @Override
    boolean nextUnmatchedInner(boolean outerEnded) {
        if (!outerEnded) {
            return false;
        }
        if (unmatched == null) {
            unmatched = table.unmatched().iterator();
        }
        boolean found = unmatched.hasNext();
        if (found) {
            inner.rows().restore(unmatched.next().rows);
        }
        return found;
    }

    @Override
    public PlanText explain(ExprText text) {
        return explain(
                "Hash" + kind.label + " Join",
                "Hash Cond",
                new PlanText("Hash", inner.source().explain(text)),
                text);
    }
}
