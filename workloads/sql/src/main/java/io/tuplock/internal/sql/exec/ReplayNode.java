package io.tuplock.internal.sql.exec;

import java.util.List;
import java.util.function.BooleanSupplier;

/** A node that reads all its input when its first row is wanted, and then gives rows that it has kept. */
abstract class ReplayNode implements RowSource {
    final PlanState state;
    final NodeInput input;
    private final KeptRows kept;
    private int position = -1;

    ReplayNode(PlanState state, NodeInput input) {
        this.state = state;
        this.input = input;
        this.kept = new KeptRows(state, input.dependsOn());
    }

    /** Reads the input, and leaves the rows to give in order. */
    abstract void fill(KeptRows output);

    /** May still reorder the rows from this one on. */
    void beforeRead(List<HeldRow> rows, int next) {}

    void show(HeldRow row) {
        input.rows().restore(row.rows);
    }

    @Override
    public final void open() {
        position = -1;
    }

    @Override
    public final boolean next() {
        if (position < 0) {
            position = 0;
            if (kept.renew()) {
                fill(kept);
            }
        }
        if (position == kept.rows().size()) {
            return false;
        }
        state.heap().interrupts().check();
        beforeRead(kept.rows(), position);
        show(kept.rows().get(position++));
        return true;
    }

    @Override
    public boolean recheck(BooleanSupplier accepts) {
        return input.source().recheck(accepts);
    }
}
