package io.tuplock.internal.sql.exec;

import java.util.List;
import java.util.function.BooleanSupplier;

/** Keeps a source's rows as they are first read, so that reading them again does not run it again. */
public final class MaterializeNode implements RowSource {
    private final NodeInput input;
    private final KeptRows kept;
    private final boolean shown;
    private boolean complete;
    private int position;

    /** A function's scan keeps its rows as a matter of course, so there the node is not {@code shown}. */
    public MaterializeNode(PlanState state, NodeInput input, boolean shown) {
        this.input = input;
        this.kept = new KeptRows(state, input.dependsOn());
        this.shown = shown;
        // The source stays open when this is closed, since a later reading may go further.
        state.participants.add(new ExecutorRun.Participant() {
            @Override
            public void end() {
                input.source().close();
            }
        });
    }

    @Override
    public void open() {
        position = 0;
        if (kept.renew()) {
            complete = false;
            input.source().open();
        }
    }

    @Override
    public boolean next() {
        List<HeldRow> rows = kept.rows();
        if (position < rows.size()) {
            input.rows().restore(rows.get(position++).rows);
            return true;
        }
        if (!complete && position > 0) {
            input.rows().restore(rows.get(position - 1).rows);
        }
        complete = complete || !input.source().next();
        if (!complete) {
            kept.add(input.rows().hold(HeldRow.NO_KEYS));
            position++;
        }
        return !complete;
    }

    @Override
    public boolean recheck(BooleanSupplier accepts) {
        return input.source().recheck(accepts);
    }

    @Override
    public PlanText explain(ExprText text) {
        PlanText source = input.source().explain(text);
        return shown ? new PlanText("Materialize", source) : source;
    }
}
