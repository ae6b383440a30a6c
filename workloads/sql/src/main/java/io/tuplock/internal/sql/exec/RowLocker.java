package io.tuplock.internal.sql.exec;

import io.tuplock.internal.executor.LockRows;
import io.tuplock.internal.sql.catalog.TableDef;
import io.tuplock.internal.sql.expr.FromRow;
import io.tuplock.internal.table.Relation;
import io.tuplock.internal.tuple.TupleFilter;
import io.tuplock.model.RowLockMode;
import io.tuplock.model.WaitPolicy;
import java.util.Arrays;
import java.util.List;

/** FOR UPDATE and its kin: locks a row of each marked table in turn, and rechecks once if any had a later version. */
public final class RowLocker implements ExecutorRun.Participant {
    /** A table whose rows are to be locked. */
    public record Mark(TableDef table, FromRow row, RowLockMode mode, WaitPolicy policy) {}

    private final PlanState state;
    private final List<Mark> marks;
    private final LockRows[] lockers;
    private final NodeInput input;
    private final Recheck recheck;
    private final TupleFilter conditions;

    public RowLocker(PlanState state, NodeInput input, List<Mark> marks) {
        this.state = state;
        this.marks = marks;
        this.input = input;
        this.lockers = new LockRows[marks.size()];
        Arrays.setAll(lockers, i -> new LockRows(state.session().backend()));
        this.recheck = new Recheck(input);
        this.conditions = version -> Recheck.holds(state, input);
        state.participants.add(this);
    }

    @Override
    public void start() {
        for (int i = 0; i < lockers.length; i++) {
            lockers[i].begin(conditions, marks.get(i).mode, marks.get(i).policy);
        }
    }

    /**
     * Locks the rows that the source is at, of which {@code projection} was just evaluated, and evaluates it again after
     * a recheck. Returns false if they are to be left out, though some may be locked.
     */
    boolean lock(Projection projection) {
        LockRows rechecker = null;
        for (int i = 0; i < lockers.length; i++) {
            if (!lockers[i].lockWithoutRecheck(
                    relationOf(marks.get(i)), marks.get(i).row.tuple().tid())) {
                return false;
            }
            rechecker = lockers[i].wasRechecked() ? lockers[i] : rechecker;
        }
        if (rechecker == null) {
            return true;
        }
        recheck.prepare();
        for (int i = 0; i < lockers.length; i++) {
            FromRow row = marks.get(i).row;
            row.set(lockers[i].lockedRow(), row.origin());
        }
        boolean holds = rechecker.recheck();
        if (holds) {
            evaluateAgain(projection);
        }
        recheck.putBack();
        return holds;
    }

    private void evaluateAgain(Projection projection) {
        if (input.source() instanceof SortNode || input.source() instanceof IncrementalSort) {
            // PostgreSQL may have evaluated the targets before the sort, and so last for any of the rows.
            state.forgetPruningOutside(input.rows());
        }
        boolean outer = state.inRecheck;
        state.inRecheck = true;
        projection.evaluate();
        state.inRecheck = outer;
    }

    private Relation relationOf(Mark mark) {
        int oid = mark.row.origin().tableOid();
        return (oid == mark.table.oid() ? mark.table : state.catalog().table(oid)).relation();
    }

    @Override
    public void end() {
        for (LockRows locker : lockers) {
            locker.end();
        }
    }
}
