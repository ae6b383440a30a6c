package io.tuplock.internal.sql.exec;

import io.tuplock.internal.executor.LockRows;
import io.tuplock.internal.tuple.TupleFilter;
import io.tuplock.model.RowLockMode;
import io.tuplock.model.WaitPolicy;

/** FOR UPDATE and its kin: locks the row that a scan is at, or that a sort has put back. */
public final class RowLocker {
    enum Outcome {
        SKIPPED,
        LOCKED,
        /** A later version was locked, and the row is now that one. */
        RECHECKED
    }

    private final TableScanNode scan;
    private final RowLockMode mode;
    private final WaitPolicy policy;
    private final LockRows lockRows;
    private final TupleFilter recheck;

    public RowLocker(TableScanNode scan, RowLockMode mode, WaitPolicy policy) {
        this.scan = scan;
        this.mode = mode;
        this.policy = policy;
        this.lockRows = new LockRows(scan.state.session().backend());
        this.recheck = scan.recheck::test;
    }

    void begin() {
        lockRows.begin(recheck, mode, policy);
    }

    Outcome lock() {
        scan.recheck.prepare();
        if (!lockRows.lock(
                scan.tableOf(scan.row.origin()).relation(), scan.row.tuple().tid())) {
            return Outcome.SKIPPED;
        }
        if (!lockRows.wasRechecked()) {
            return Outcome.LOCKED;
        }
        scan.row.set(lockRows.lockedRow(), scan.row.origin());
        return Outcome.RECHECKED;
    }

    void end() {
        lockRows.end();
    }
}
