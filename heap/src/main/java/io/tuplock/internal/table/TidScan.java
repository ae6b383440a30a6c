package io.tuplock.internal.table;

import io.tuplock.internal.index.TidList;
import io.tuplock.internal.page.Buffer;
import io.tuplock.internal.page.Pin;
import io.tuplock.internal.page.Tid;
import io.tuplock.internal.tuple.HeapTuple;
import io.tuplock.internal.tuple.TupleFilter;
import io.tuplock.internal.xact.Snapshot;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Visits the versions at some TIDs, each once and in order. Unlike the scans of an index, it follows no HOT chain. */
public final class TidScan implements TableScan {
    private final HeapSession session;
    private final HeapTuple tuple = new HeapTuple();
    private final Pin pin;
    private final TidList tids = new TidList();

    private @Nullable Relation relation;
    private @Nullable Snapshot snapshot;
    private TupleFilter filter = TupleFilter.ALL;
    private int position;

    public TidScan(HeapSession session) {
        this.session = session;
        this.pin = new Pin(session.buffers());
    }

    public void open(Relation relation, Snapshot snapshot, TupleFilter filter) {
        close();
        this.relation = relation;
        this.snapshot = snapshot;
        this.filter = session.scanWitness.opened(relation, snapshot, filter);
    }

    /** Adds a TID, before the first {@link #next}. No version need be there. */
    public void add(long tid) {
        if (Tid.line(tid) > 0) {
            tids.add(tid);
        }
    }

    @Override
    public boolean next() {
        if (position == 0) {
            tids.sort();
        }
        while (position < tids.size()) {
            session.interrupts().check();
            long tid = tids.get(position++);
            if ((position == 1 || tid != tids.get(position - 2)) && fetch(tid) && filter.test(tuple)) {
                return true;
            }
        }
        session.scanWitness.finished(filter, false);
        close();
        return false;
    }

    private boolean fetch(long tid) {
        pin.release();
        Buffer buffer = session.fetchLocked(Objects.requireNonNull(relation), tid, tuple);
        if (buffer == null) {
            return false;
        }
        pin.adopt(buffer);
        boolean visible = session.visibility().mvcc(tuple, Objects.requireNonNull(snapshot));
        session.buffers().unlock(buffer);
        return visible;
    }

    @Override
    public HeapTuple tuple() {
        return tuple;
    }

    @Override
    public void close() {
        pin.release();
        tids.clear();
        position = 0;
    }
}
