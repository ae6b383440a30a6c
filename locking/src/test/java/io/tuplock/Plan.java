package io.tuplock;

import static io.tuplock.Story.BALANCE;
import static io.tuplock.Story.TID;
import static io.tuplock.Story.inStatement;

import io.tuplock.internal.executor.ModifyTable;
import io.tuplock.internal.executor.RowPlan;
import io.tuplock.internal.tuple.HeapTuple;
import io.tuplock.internal.tuple.TupleBuilder;
import io.tuplock.model.TuplockException;
import java.util.function.Function;

/** Adds 1 to a teller's balance, for statements that tests run on the executor itself, as the SQL layer does. */
record Plan(int partitionLimit) implements RowPlan {
    static final Plan UNPARTITIONED = new Plan(Integer.MAX_VALUE);

    @Override
    public boolean test(HeapTuple row) {
        return true;
    }

    @Override
    public void assign(HeapTuple old, TupleBuilder row) {
        row.setFixed(BALANCE, old.getInt(BALANCE) + 1);
    }

    @Override
    public boolean leavesPartition(HeapTuple row) {
        return row.getInt(BALANCE) > partitionLimit;
    }

    @Override
    public void checkConstraints(HeapTuple row) {
        if (row.getInt(TID) < 0) {
            throw new TuplockException("23514", "tid must not be negative");
        }
    }

    /** Runs one statement of the session's open transaction. */
    <T> T run(Session session, Function<ModifyTable, T> body) {
        return inStatement(session, backend -> {
            ModifyTable table = new ModifyTable(backend, new TupleBuilder());
            table.begin(this);
            T result = body.apply(table);
            table.end();
            return result;
        });
    }

    static HeapTuple teller(Story story, int tid, int balance) {
        return new TupleBuilder()
                .reset(story.relation().desc())
                .setFixed(TID, tid)
                .setFixed(BALANCE, balance)
                .form(null);
    }
}
