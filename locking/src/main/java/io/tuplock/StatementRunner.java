package io.tuplock;

import io.tuplock.internal.backend.Backend;
import io.tuplock.internal.executor.LockRows;
import io.tuplock.internal.executor.ModifyTable;
import io.tuplock.internal.executor.RowPlan;
import io.tuplock.internal.index.Index;
import io.tuplock.internal.index.KeyRange;
import io.tuplock.internal.memory.PageBuffer;
import io.tuplock.internal.table.IndexScan;
import io.tuplock.internal.table.Relation;
import io.tuplock.internal.table.SeqScan;
import io.tuplock.internal.table.TableScan;
import io.tuplock.internal.tuple.HeapTuple;
import io.tuplock.internal.tuple.TupleBuilder;
import io.tuplock.internal.tuple.TupleFilter;
import io.tuplock.internal.xact.Snapshot;
import io.tuplock.model.Isolation;
import io.tuplock.model.LockMode;
import io.tuplock.model.Row;
import io.tuplock.model.SqlState;
import io.tuplock.model.TuplockException;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Runs one session's statements on its backend, reusing the same scans and flyweights for them all. */
final class StatementRunner implements RowPlan {
    final Lease lease = new Lease();
    final Arguments args = new Arguments(lease);

    private final Backend backend;
    private final SeqScan seqScan;
    private final IndexScan indexScan;
    private final ModifyTable modifyTable;
    private final LockRows lockRows;
    private final KeyArguments keys = new KeyArguments(args);
    private final TupleBuilder builder = new TupleBuilder(PageBuffer::offHeap);
    private final TupleRow row = new TupleRow(lease);
    private final TupleRowWriter writer = new TupleRowWriter(lease);
    private final TupleFilter condition = this::meetsCondition;
    private @Nullable Statement running;
    /** That of the running statement, kept at hand since a scan asks for it at every row. */
    private Statement.@Nullable Condition where;

    StatementRunner(Backend backend) {
        this.backend = backend;
        seqScan = new SeqScan(backend.heap());
        indexScan = new IndexScan(backend.heap());
        modifyTable = new ModifyTable(backend, builder);
        lockRows = new LockRows(backend);
    }

    /** Runs inside a statement that the backend has started, and returns the number of rows. */
    long run(Statement statement, @Nullable Consumer<Row> results) {
        if (running != statement) { // Storing a reference costs a GC barrier.
            running = statement;
            where = statement.search.condition;
            row.of(statement.table);
        }
        Snapshot snapshot = lockTableAndTakeSnapshot(statement);
        return switch (statement.kind) {
            case SELECT -> select(statement, open(statement, snapshot), results);
            case UPDATE, DELETE -> modify(statement, open(statement, snapshot), results);
            case INSERT -> insert(statement.table, results);
        };
    }

    /** READ COMMITTED sees what the table lock's holder committed. A transaction's one snapshot comes before the wait. */
    private Snapshot lockTableAndTakeSnapshot(Statement statement) {
        if (backend.block().isolation() == Isolation.REPEATABLE_READ) {
            backend.snapshot();
        }
        LockMode forSelect = statement.locking == null ? LockMode.ACCESS_SHARE : LockMode.ROW_SHARE;
        LockMode mode = statement.kind == Statement.Kind.SELECT ? forSelect : LockMode.ROW_EXCLUSIVE;
        backend.lockTable(statement.table.relation.id(), mode, true);
        return backend.snapshot();
    }

    private TableScan open(Statement statement, Snapshot snapshot) {
        Relation relation = statement.table.relation;
        Index index = statement.search.index;
        if (index == null) {
            return seqScan.open(relation, snapshot, condition);
        }
        Range range = statement.search.range;
        KeyRange wanted = keys.bind(statement.table, statement.search.keyColumns, range);
        return indexScan.open(relation, index, wanted, range.isDescending, snapshot, condition);
    }

    private long select(Statement statement, TableScan scan, @Nullable Consumer<Row> results) {
        Statement.Locking locking = statement.locking;
        if (locking != null) {
            lockRows.begin(this, locking.mode(), locking.policy());
        }
        long rows = 0;
        while (rows < statement.limit && scan.next()) {
            if (locking == null
                    || lockRows.lock(statement.table.relation, scan.tuple().tid())) {
                rows++;
                emit(locking == null ? scan.tuple() : lockRows.lockedRow(), results);
            }
        }
        scan.close();
        lockRows.end();
        return rows;
    }

    private long modify(Statement statement, TableScan scan, @Nullable Consumer<Row> results) {
        Relation relation = statement.table.relation;
        boolean isUpdate = statement.kind == Statement.Kind.UPDATE;
        modifyTable.begin(this);
        long rows = 0;
        while (scan.next()) {
            boolean changed = isUpdate
                    ? modifyTable.update(relation, scan.tuple()) == ModifyTable.Outcome.CHANGED
                    : modifyTable.delete(relation, scan.tuple().tid(), results != null);
            rows += changed ? 1 : 0;
            if (changed && results != null) {
                emit(isUpdate ? modifyTable.newRow() : modifyTable.oldRow(), results);
            }
        }
        modifyTable.end();
        return rows;
    }

    private long insert(Table table, @Nullable Consumer<Row> results) {
        modifyTable.begin(this);
        statement().assignments.write(args, writer.on(table, builder.reset(table.relation.desc())), args);
        HeapTuple tuple = builder.form(null);
        modifyTable.insert(table.relation, tuple);
        emit(tuple, results);
        modifyTable.end();
        return 1;
    }

    private void emit(HeapTuple tuple, @Nullable Consumer<Row> results) {
        if (results != null) {
            results.accept(row.on(tuple));
        }
    }

    private boolean meetsCondition(HeapTuple tuple) {
        return where == null || where.test(row.on(tuple), args);
    }

    @Override
    public boolean test(HeapTuple tuple) {
        Index index = statement().search.index;
        return (index == null || keys.include(index.key(), tuple)) && meetsCondition(tuple);
    }

    @Override
    public void assign(HeapTuple old, TupleBuilder next) {
        statement().assignments.write(row.on(old), writer.on(statement().table, next), args);
    }

    @Override
    public void checkConstraints(HeapTuple tuple) {
        Table table = statement().table;
        for (int column : table.notNullColumns) {
            if (tuple.isNull(column)) {
                throw new TuplockException(
                        SqlState.NOT_NULL_VIOLATION,
                        "null value in column \"" + table.columns[column].name() + "\" of relation \"" + table.name()
                                + "\" violates not-null constraint");
            }
        }
    }

    private Statement statement() {
        return Objects.requireNonNull(running);
    }
}
