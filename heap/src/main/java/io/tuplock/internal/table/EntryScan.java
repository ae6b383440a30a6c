package io.tuplock.internal.table;

import io.tuplock.internal.index.IndexReader;
import io.tuplock.internal.tuple.HeapTuple;
import io.tuplock.internal.tuple.TupleFilter;
import io.tuplock.internal.xact.Snapshot;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What the scans that reach rows through index entries share. They differ in which entries they follow, and when. */
abstract class EntryScan implements TableScan {
    final HeapSession session;
    final IndexFetch heap;
    final IndexReader entries;

    private @Nullable Relation relation;
    private @Nullable Snapshot snapshot;
    private TupleFilter filter = TupleFilter.ALL;

    EntryScan(HeapSession session) {
        this.session = session;
        this.heap = new IndexFetch(session);
        this.entries = new IndexReader(session.proc());
    }

    final void begin(Relation relation, Snapshot snapshot, TupleFilter filter) {
        TupleFilter witnessed = session.scanWitness.opened(relation, snapshot, filter);
        // A prepared statement brings the same ones each time, and storing a reference costs a GC barrier.
        if (this.relation != relation || this.snapshot != snapshot || this.filter != witnessed) {
            this.relation = relation;
            this.snapshot = snapshot;
            this.filter = witnessed;
        }
    }

    /** Moves to the version that the snapshot sees in the chain that begins at {@code root}. */
    final IndexFetch.Result fetch(long root) {
        return heap.fetch(Objects.requireNonNull(relation), root, snapshot);
    }

    final boolean passesFilter() {
        return filter.test(heap.tuple);
    }

    /** Comes after the last entry. */
    final void finish() {
        session.scanWitness.finished(filter, false);
        close();
    }

    @Override
    public HeapTuple tuple() {
        return heap.tuple;
    }
}
