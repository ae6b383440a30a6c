package io.tuplock.internal.sql.exec;

import io.tuplock.internal.runtime.Step;
import io.tuplock.internal.sql.expr.Expr;
import java.util.List;

/** INTERSECT and EXCEPT, of two sources that move one row. */
public final class SetOpNode extends ReplayNode {
    private static final class Tally {
        final HeldRow row;
        int left;
        int right;

        Tally(HeldRow row) {
            this.row = row;
        }
    }

    private final boolean intersect;
    private final boolean all;
    private final RowSource right;
    private final List<Expr> columns;
    private final int strategy;

    /** See {@link Groups#SORTED} for the strategy. */
    public SetOpNode(
            PlanState state,
            boolean intersect,
            boolean all,
            NodeInput left,
            RowSource right,
            List<Expr> columns,
            int strategy) {
        super(state, left);
        this.intersect = intersect;
        this.all = all;
        this.right = right;
        this.columns = columns;
        this.strategy = strategy;
    }

    @Override
    void fill(KeptRows output) {
        Groups<Tally> groups = new Groups<>(columns, strategy);
        RowSource left = input.source();
        boolean any = false;
        for (left.open(); left.next(); any = true) {
            state.charge(Step.HASH_LOOKUP, 1);
            groups.findOrAdd(
                            HeldRow.evaluate(columns),
                            () -> new Tally(input.rows().hold(HeldRow.NO_KEYS)))
                    .left++;
        }
        left.close();
        for (right.open(); any && right.next(); ) {
            state.charge(Step.HASH_LOOKUP, 1);
            Tally tally = groups.find(HeldRow.evaluate(columns));
            if (tally != null) {
                tally.right++;
            }
        }
        right.close();
        for (Tally tally : groups.inOrder()) {
            int copies = all ? tally.left : 1;
            for (int i = intersect ? Math.min(copies, tally.right) : copies - tally.right; i > 0; i--) {
                output.add(tally.row);
            }
        }
    }

    @Override
    public PlanText explain(ExprText text) {
        return new PlanText(
                (strategy == Groups.SORTED ? "SetOp " : "HashSetOp ")
                        + (intersect ? "Intersect" : "Except")
                        + (all ? " All" : ""),
                input.source().explain(text),
                right.explain(text));
    }
}
