package io.tuplock.internal.sql.exec;

import io.tuplock.internal.runtime.Step;
import io.tuplock.internal.sql.expr.FromRow;
import java.util.ArrayList;
import java.util.List;

/**
 * Rows that a node keeps from one opening to the next, for as long as the outer rows that they depend on have not moved.
 * That is what chgParam decides in PostgreSQL.
 */
final class KeptRows implements ExecutorRun.Participant {
    private final PlanState state;
    private final List<FromRow> dependsOn;
    private List<HeldRow> rows = List.of();
    private boolean kept;
    private long keptAt;

    KeptRows(PlanState state, List<FromRow> dependsOn) {
        this.state = state;
        this.dependsOn = dependsOn;
        state.participants.add(this);
    }

    /** Drops the rows if they no longer hold, and says whether the caller must make them again. */
    boolean renew() {
        long moves = 0;
        for (int i = 0; i < dependsOn.size(); i++) {
            moves += dependsOn.get(i).moves();
        }
        if (kept && moves == keptAt) {
            return false;
        }
        kept = true;
        keptAt = moves;
        rows = new ArrayList<>();
        return true;
    }

    List<HeldRow> rows() {
        return rows;
    }

    HeldRow add(HeldRow row) {
        row.checkRoom(rows.size() + 1);
        state.charge(Step.HOLD_ROW, 1);
        rows.add(row);
        return row;
    }

    @Override
    public void start() {
        release();
    }

    @Override
    public void release() {
        kept = false;
        rows = List.of();
    }
}
