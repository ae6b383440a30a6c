package io.tuplock.internal.sql.exec;

import io.tuplock.internal.runtime.Step;
import io.tuplock.internal.sql.expr.Expr;
import io.tuplock.internal.sql.expr.Values;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Keeps all the inner rows by their keys. Those with one key are tried newest first, as in PostgreSQL. */
public final class HashJoin extends JoinNode implements ExecutorRun.Participant {
    private final KeptRows kept;
    private final boolean peeksAtOuter;
    private final Map<@Nullable Object[], List<HeldRow>> table;
    private final @Nullable Object[] key;
    private boolean built;
    private List<HeldRow> candidates = List.of();
    private int position;
    private @Nullable Iterator<HeldRow> unmatched;

    /** If it {@code peeksAtOuter} and finds no row, the inner side never runs, and so locks nothing. */
    public HashJoin(PlanState state, Join join, boolean peeksAtOuter) {
        super(state, join);
        this.kept = new KeptRows(state, inner.reading(innerKeys).dependsOn());
        this.peeksAtOuter = peeksAtOuter;
        this.table = new TreeMap<>(keyOrder);
        this.key = new Object[outerKeys.size()];
        state.participants.add(this);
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
        state.charge(Step.HASH_LOOKUP, 1);
        Expr.evaluate(outerKeys, key);
        candidates = Values.hasNull(key) ? List.of() : table.getOrDefault(key, List.of());
        position = candidates.size();
        return true;
    }

    private boolean firstOuter() {
        if (peeksAtOuter && !outer.source().next()) {
            return false;
        }
        build();
        return (!table.isEmpty() || kind.keepsUnmatchedOuter())
                && (peeksAtOuter || outer.source().next());
    }

    private void build() {
        built = true;
        if (!kept.renew()) {
            if (kind.keepsUnmatchedInner() || kind == JoinKind.RIGHT_SEMI) {
                kept.rows().forEach(row -> row.matched = false);
            }
            return;
        }
        table.clear();
        RowSource source = inner.source();
        for (source.open(); source.next(); ) {
            HeldRow row = kept.add(inner.rows().hold(HeldRow.evaluate(innerKeys)));
            if (!Values.hasNull(row.keys)) {
                table.computeIfAbsent(row.keys, absent -> new ArrayList<>(1)).add(row);
            }
        }
        source.close();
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
            List<HeldRow> rows = new ArrayList<>(kept.rows());
            rows.removeIf(row -> row.matched);
            Collections.reverse(rows);
            if (HashOrder.knows(innerKeys.stream().map(Expr::type).toList())) {
                rows.sort(Comparator.comparingInt(
                        row -> HashOrder.joinBucket(row.keys, kept.rows().size())));
            }
            unmatched = rows.iterator();
        }
        boolean found = unmatched.hasNext();
        if (found) {
            inner.rows().restore(unmatched.next().rows);
        }
        return found;
    }

    @Override
    public void release() {
        table.clear();
        candidates = List.of();
        unmatched = null;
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
