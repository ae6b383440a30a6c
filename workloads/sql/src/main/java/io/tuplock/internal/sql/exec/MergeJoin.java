package io.tuplock.internal.sql.exec;

import io.tuplock.internal.sql.expr.CompareExpr;
import io.tuplock.internal.sql.expr.Expr;
import io.tuplock.internal.sql.expr.Values;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Joins two sources that are both in the order of their keys, upward or downward. It stops when either has ended. */
public final class MergeJoin extends JoinNode {
    /** The inner rows read so far that have the outer row's keys. */
    private final List<HeldRow> group = new ArrayList<>();

    /** Inner rows that the outer side has gone past without a match. */
    private final Deque<HeldRow> passed = new ArrayDeque<>();

    private final List<Expr> outerKeys;
    private final List<Expr> innerKeys;
    private final Comparator<@Nullable Object[]> keyOrder;
    private final @Nullable Object[] key;

    /** The inner row that the source is at, and whether it is yet to join a group or be passed. */
    private @Nullable HeldRow last;

    private boolean ahead;
    private boolean innerEnded;
    private int position;

    public MergeJoin(PlanState state, Join join, boolean descending) {
        super(state, join);
        outerKeys = join.keys().stream().map(CompareExpr::left).toList();
        innerKeys = join.keys().stream().map(CompareExpr::right).toList();
        Comparator<@Nullable Object[]> ascending = Values.rowOrder(
                join.keys().stream().map(CompareExpr::operandType).toList());
        keyOrder = descending ? ascending.reversed() : ascending;
        this.key = new Object[outerKeys.size()];
    }

    @Override
    void openSides() {
        group.clear();
        passed.clear();
        last = null;
        ahead = false;
        innerEnded = false;
        outer.source().open();
        inner.source().open();
    }

    @Override
    boolean nextOuter() {
        if (!outer.source().next()) {
            return false;
        }
        Expr.evaluate(outerKeys, key);
        position = 0;
        if (group.isEmpty() || keyOrder.compare(group.get(0).keys, key) != 0) {
            passGroup();
            for (HeldRow row = peek();
                    row != null && (Values.hasNull(row.keys) || keyOrder.compare(row.keys, key) < 0);
                    row = peek()) {
                pass(row);
                ahead = false;
            }
        }
        return !group.isEmpty() || !innerEnded || kind.keepsUnmatchedOuter();
    }

    @Override
    boolean nextCandidate() {
        if (position == group.size()) {
            HeldRow row = Values.hasNull(key) ? null : peek();
            if (row == null || keyOrder.compare(row.keys, key) != 0) {
                return false;
            }
            row.checkRoom(group.size() + 1);
            group.add(row);
            ahead = false;
        }
        inner.rows().restore(group.get(position++).rows);
        return true;
    }

    @Override
    void noteMatch() {
        group.get(position - 1).matched = true;
    }

    @Override
    boolean nextUnmatchedInner(boolean outerEnded) {
        if (outerEnded) {
            passGroup();
        }
        HeldRow row = passed.poll();
        if (row == null && outerEnded) {
            row = peek();
            ahead = false;
        }
        if (row != null) {
            inner.rows().restore(row.rows);
        }
        return row != null;
    }

    private @Nullable HeldRow peek() {
        if (!ahead && !innerEnded) {
            if (last != null) {
                inner.rows().restore(last.rows);
            }
            ahead = inner.source().next();
            innerEnded = !ahead;
            last = ahead ? inner.rows().hold(HeldRow.evaluate(innerKeys)) : null;
        }
        return last;
    }

    private void passGroup() {
        group.forEach(this::pass);
        group.clear();
    }

    private void pass(HeldRow row) {
        if (kind.keepsUnmatchedInner() && !row.matched) {
            row.checkRoom(passed.size() + 1);
            passed.add(row);
        }
    }

    @Override
    public PlanText explain(ExprText text) {
        return explain(
                "Merge" + kind.label + " Join", "Merge Cond", inner.source().explain(text), text);
    }
}
