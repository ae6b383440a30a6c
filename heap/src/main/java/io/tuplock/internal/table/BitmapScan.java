package io.tuplock.internal.table;

import io.tuplock.internal.index.Index;
import io.tuplock.internal.index.IndexReader;
import io.tuplock.internal.index.KeyRange;
import io.tuplock.internal.index.TidList;
import io.tuplock.internal.tuple.HeapTuple;
import io.tuplock.internal.tuple.TupleFilter;
import io.tuplock.internal.xact.Snapshot;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Collects the TIDs of some index ranges, and then visits each once, in order. Unlike an index scan, it kills no entry. */
public final class BitmapScan implements TableScan {
    private final HeapSession session;
    private final IndexFetch heap;
    private final IndexReader entries;
    private final TidList roots = new TidList();

    private @Nullable Relation relation;
    private @Nullable Snapshot snapshot;
    private TupleFilter filter = TupleFilter.ALL;
    private int position;

    public BitmapScan(HeapSession session) {
        this.session = session;
        this.heap = new IndexFetch(session);
        this.entries = new IndexReader(session.proc());
    }

    /** The filter must test the keys too, as a chain that is older than an index may have versions with others. */
    public BitmapScan open(Relation relation, Snapshot snapshot, TupleFilter filter) {
        close();
        this.relation = relation;
        this.snapshot = snapshot;
        this.filter = session.scanWitness.opened(relation, snapshot, filter);
        return this;
    }

    /** Adds a range, before the first {@link #next}. */
    public void add(Index index, KeyRange range) {
        for (entries.open(index, range, false); entries.next(); ) {
            roots.add(entries.tid());
        }
    }

    @Override
    public boolean next() {
        if (position == 0) {
            roots.sort();
        }
        while (position < roots.size()) {
            session.interrupts().check();
            long root = roots.get(position++);
            if ((position == 1 || root != roots.get(position - 2))
                    && heap.fetch(Objects.requireNonNull(relation), root, snapshot) == IndexFetch.Result.FOUND
                    && filter.test(heap.tuple)) {
                return true;
            }
        }
        session.scanWitness.finished(filter, false);
        close();
        return false;
    }

    @Override
    public HeapTuple tuple() {
        return heap.tuple;
    }

    @Override
    public void close() {
        heap.release();
        roots.clear();
        position = 0;
    }
}
