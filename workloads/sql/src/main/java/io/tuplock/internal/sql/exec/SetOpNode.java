package io.tuplock.internal.sql.exec;

import io.tuplock.internal.runtime.Step;
import io.tuplock.internal.sql.expr.Expr;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

/** INTERSECT and EXCEPT, of sources that move one row. */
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
    private final List<RowSource> others;
    private final List<Expr> columns;
    private final int strategy;

    /** See {@link Groups#SORTED} for the strategy. */
    public SetOpNode(
            PlanState state,
            boolean intersect,
            boolean all,
            NodeInput left,
            List<RowSource> others,
            List<Expr> columns,
            int strategy) {
        super(state, left);
        this.intersect = intersect;
        this.all = all;
        this.others = others;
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
        Collection<Tally> tallies = groups.inOrder();
        tallies.forEach(tally -> tally.left = all ? tally.left : 1);
        for (RowSource right : any ? others : List.<RowSource>of()) {
            for (right.open(); right.next(); ) {
                state.charge(Step.HASH_LOOKUP, 1);
                Tally tally = groups.find(HeldRow.evaluate(columns));
                if (tally != null) {
                    tally.right++;
                }
            }
            right.close();
            for (Tally tally : tallies) {
                tally.left = intersect ? Math.min(tally.left, tally.right) : Math.max(0, tally.left - tally.right);
                tally.right = 0;
            }
        }
        for (Tally tally : tallies) {
            for (int i = 0; i < tally.left; i++) {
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
                Stream.concat(Stream.of(input.source()), others.stream())
                        .map(each -> each.explain(text))
                        .toArray(PlanText[]::new));
    }
}
