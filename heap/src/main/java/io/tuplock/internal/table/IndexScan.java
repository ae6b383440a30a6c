package io.tuplock.internal.table;

import io.tuplock.internal.index.Index;
import io.tuplock.internal.index.IndexReader;
import io.tuplock.internal.index.IndexTuple;
import io.tuplock.internal.index.KeyRange;
import io.tuplock.internal.tuple.HeapTuple;
import io.tuplock.internal.tuple.TupleFilter;
import io.tuplock.internal.xact.Snapshot;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Finds the rows whose keys lie in a range, in the order of key and then TID, or the reverse. It copies entries and
 * lets their leaf go. Vacuum may then free a copied TID for another row, but that row is too new for the snapshot.
 */
public final class IndexScan implements TableScan {
    private final HeapSession session;
    private final IndexFetch heap;
    private final IndexReader entries;

    private @Nullable Relation relation;
    private @Nullable Index index;
    private @Nullable Snapshot snapshot;
    private TupleFilter filter = TupleFilter.ALL;
    private int epoch;

    public IndexScan(HeapSession session) {
        this.session = session;
        this.heap = new IndexFetch(session);
        this.entries = new IndexReader(session.proc());
    }

    /** The range must stay as it is during the scan. Every row returned has a key in it; a recheck must test so again. */
    public IndexScan open(
            Relation relation, Index index, KeyRange range, boolean backward, Snapshot snapshot, TupleFilter filter) {
        heap.release();
        this.relation = relation;
        this.index = index;
        this.snapshot = snapshot;
        this.filter = session.scanWitness.opened(relation, snapshot, filter);
        epoch = session.buffers().epoch();
        entries.open(index, range, backward);
        return this;
    }

    @Override
    public boolean next() {
        while (entries.next()) {
            session.interrupts().check();
            IndexFetch.Result result = heap.fetch(Objects.requireNonNull(relation), entries.tid(), snapshot);
            if (result == IndexFetch.Result.ALL_DEAD) {
                entries.kill();
            } else if (result == IndexFetch.Result.FOUND && hasEntrysKey() && filter.test(heap.tuple)) {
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
        if (epoch == session.buffers().epoch()) {
            entries.close();
        } else {
            entries.abandon(); // An error has released the table's lock.
        }
    }

    private boolean hasEntrysKey() {
        IndexTuple key = entries.keyOfMixedChain();
        return key == null || heap.hasKey(Objects.requireNonNull(index), key);
    }
}
