package io.tuplock.internal.sql.exec;

import io.tuplock.internal.executor.ModifyTable;
import io.tuplock.internal.sql.client.Command;
import io.tuplock.internal.table.Relation;
import io.tuplock.internal.tuple.HeapTuple;
import io.tuplock.internal.xact.Snapshot;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** UPDATE, or without assignments DELETE. */
public final class ChangeNode extends ModifyNode {
    private final TableScanNode scan;
    private final boolean delete;

    public ChangeNode(WriteTarget target, TableScanNode scan, List<Assignment> assignments, Projection returning) {
        super(target, scan, assignments, returning);
        this.scan = scan;
        this.delete = assignments.isEmpty();
    }

    @Override
    public Command command() {
        return delete ? Command.DELETE : Command.UPDATE;
    }

    @Override
    void modifyRow() {
        HeapTuple scanned = scan.row.tuple();
        Relation relation = use(target.writer(scan.row.origin().tableOid()));
        Snapshot crosscheck = state.crosscheck();
        if (crosscheck != null && !state.heap().sees(relation, scanned.tid(), crosscheck)) {
            throw ModifyTable.serializationFailure("update");
        }
        scan.recheck.prepare();
        if (delete) {
            delete(relation, scanned.tid());
        } else {
            update(relation, scanned);
        }
    }

    private void delete(Relation relation, long tid) {
        boolean needsRow = returnsRows() || writer().isReferenced();
        if (modifyTable.delete(relation, tid, needsRow)) {
            if (needsRow) {
                writer().queueDelete(modifyTable.oldRow(), state.events());
            }
            emit(needsRow ? modifyTable.oldRow() : null);
        }
    }

    private void update(Relation relation, HeapTuple scanned) {
        ModifyTable.Outcome outcome = modifyTable.update(relation, scanned);
        if (outcome == ModifyTable.Outcome.CHANGED) {
            writer().queueUpdate(
                            modifyTable.oldRow(),
                            modifyTable.newRow(),
                            state.heap().transaction(),
                            state.events());
            emit(modifyTable.newRow());
        } else if (outcome == ModifyTable.Outcome.MOVED) {
            TableWriter from = writer();
            @Nullable Object[] values = from.table.read(modifyTable.newRow(), from.origin.columns());
            TableWriter to = target.route(values);
            HeapTuple moved = target.form(to, values);
            modifyTable.insert(use(to), moved);
            from.queueMove(modifyTable.oldRow(), to, moved, state.events());
            emit(moved);
        }
    }

    @Override
    public boolean test(HeapTuple version) {
        return scan.recheck.test(version);
    }

    /** A row can move only among the partitions of the table that the statement names. */
    @Override
    public boolean leavesPartition(HeapTuple row) {
        if (writer().admits(row)) {
            return false;
        }
        if (!target.table.isPartitioned()) {
            throw writer().violation(row, target.table, "partition constraint");
        }
        return true;
    }
}
