package io.tuplock.internal.sql.exec;

/** Runs the inner side again for each outer row, which it may read: as LATERAL does, or an index scan for the key. */
public final class NestedLoop extends JoinNode {
    public NestedLoop(PlanState state, Join join) {
        super(state, join);
    }

    @Override
    void openSides() {
        outer.source().open();
    }

    @Override
    boolean nextOuter() {
        if (!outer.source().next()) {
            return false;
        }
        inner.source().open();
        return true;
    }

    @Override
    boolean nextCandidate() {
        return inner.source().next();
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
