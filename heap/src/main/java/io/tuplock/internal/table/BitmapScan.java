package io.tuplock.internal.table;

import io.tuplock.internal.index.Index;
import io.tuplock.internal.index.KeyRange;
import io.tuplock.internal.index.TidList;
import io.tuplock.internal.tuple.TupleFilter;
import io.tuplock.internal.xact.Snapshot;

/** Collects the TIDs of some index ranges, and then visits each once, in order. Unlike an index scan, it kills no entry. */
public final class BitmapScan extends EntryScan {
    private final TidList roots = new TidList();

    private int position;

    public BitmapScan(HeapSession session) {
        super(session);
    }

    /** The filter must test the keys too, as a chain that is older than an index may have versions with others. */
    public BitmapScan open(Relation relation, Snapshot snapshot, TupleFilter filter) {
        close();
        begin(relation, snapshot, filter);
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
                    && fetch(root) == IndexFetch.Result.FOUND
                    && passesFilter()) {
                return true;
            }
        }
        finish();
        return false;
    }

    @Override
    public void close() {
        heap.release();
        roots.clear();
        position = 0;
    }
}
