package io.tuplock.internal.sql.exec;

import io.tuplock.internal.sql.client.Command;
import java.util.List;
import java.util.Set;

/** UPDATE, or without assignments DELETE. */
public final class ChangeNode extends ModifyNode {
    private final TableScanNode scan;
    private final List<Assignment> assignments;

    public ChangeNode(WriteTarget target, TableScanNode scan, List<Assignment> assignments, Returning returning) {
        super(
                target,
                scan,
                RowChanges.Intent.of(Set.of(assignments.isEmpty() ? Command.DELETE : Command.UPDATE), assignments),
                returning,
                () -> scan.recheck.test(target.row.tuple()));
        this.scan = scan;
        this.assignments = assignments;
    }

    @Override
    public Command command() {
        return assignments.isEmpty() ? Command.DELETE : Command.UPDATE;
    }

    @Override
    void modifyRow() {
        scan.recheck.prepare();
        if (assignments.isEmpty()) {
            changes.delete();
        } else {
            changes.update(assignments);
        }
    }
}
