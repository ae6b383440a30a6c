package io.tuplock.internal.judge;

import io.tuplock.internal.judge.ModelRow.Version;
import io.tuplock.internal.judge.ModelRow.Write;
import io.tuplock.internal.page.Tid;
import io.tuplock.internal.table.Relation;
import io.tuplock.internal.table.ScanWitness;
import io.tuplock.internal.tuple.HeapTuple;
import io.tuplock.internal.tuple.TupleFilter;
import io.tuplock.internal.xact.Snapshot;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Judges one session's scans. Of each row that anyone has asked for, a scan must see the version that the reference's
 * writes leave for its snapshot, once. No variant has had a hand in the other rows.
 */
final class Reads implements ScanWitness {
    private final Judge judge;
    private final String name;
    private final int session;

    Reads(Judge judge, String name, int session) {
        this.judge = judge;
        this.name = name;
        this.session = session;
    }

    @Override
    public TupleFilter opened(Relation relation, Snapshot snapshot, TupleFilter filter) {
        return new JudgedScan(relation, snapshot, filter);
    }

    @Override
    public void finished(TupleFilter filter, boolean readWholeTable) {
        if (filter instanceof JudgedScan scan) {
            judge.headers.rowsOf(scan.relation).forEach(row -> scan.requireSeen(row, readWholeTable));
        }
    }

    private final class JudgedScan implements TupleFilter {
        final Relation relation;
        private final Snapshot snapshot;
        private final TupleFilter filter;

        /** By TID, since a row may first be asked for after the scan has passed it. */
        private final Set<Long> seen = new HashSet<>();

        JudgedScan(Relation relation, Snapshot snapshot, TupleFilter filter) {
            this.relation = relation;
            this.snapshot = snapshot;
            this.filter = filter;
        }

        @Override
        public boolean test(HeapTuple tuple) {
            Version version = judge.headers.find(relation, tuple.tid());
            if (!seen.add(tuple.tid())) {
                fail("saw " + Tid.toString(tuple.tid()) + " twice in one scan");
            } else if (version != null && !version.replacedUnseen) {
                Version due = due(version.row);
                if (due != version) {
                    fail("saw " + Tid.toString(version.tid) + ", where "
                            + (due == null ? "no version of that row" : Tid.toString(due.tid)) + " is due");
                }
            }
            return filter.test(tuple);
        }

        /** The reference knows no keys, so after a lookup it can only ask that the version was there to be found. */
        void requireSeen(ModelRow row, boolean readWholeTable) {
            Version due = due(row);
            boolean owed = due != null && !due.replacedUnseen && (due.index > 0 || row.precedesSessions);
            if (due != null && owed && !seen.contains(due.tid)) {
                if (judge.headers.find(relation, due.tid) != due) {
                    fail("has a snapshot that sees " + Tid.toString(due.tid) + ", which is stored no more");
                } else if (readWholeTable) {
                    fail("read the whole table, and missed " + Tid.toString(due.tid));
                }
            }
        }

        /** What the last write that the snapshot sees has left. */
        private @Nullable Version due(ModelRow row) {
            for (int index = row.versions.size() - 1; index >= 0; index--) {
                Write write = row.versions.get(index).replacedBy;
                if (write != null && sees(write)) {
                    return index + 1 < row.versions.size() ? row.versions.get(index + 1) : null;
                }
            }
            return row.versions.get(0);
        }

        private boolean sees(Write write) {
            return write.committed
                    ? !snapshot.isConcurrent(write.xid)
                    : write.session == session && write.commandId < snapshot.commandId();
        }

        private void fail(String what) {
            if (judge.isJudging()) {
                judge.fail(Fault.Kind.WRONG_READ, "in " + relation.name() + ", " + name + " " + what);
            }
        }
    }
}
