package io.tuplock.internal.table;

import io.tuplock.internal.index.Index;
import io.tuplock.internal.index.IndexTuple;
import io.tuplock.internal.index.KeyRange;
import io.tuplock.internal.tuple.TupleFilter;
import io.tuplock.internal.xact.Snapshot;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Finds the rows whose keys lie in a range, in the order of key and then TID, or the reverse. It copies entries and
 * lets their leaf go. Vacuum may then free a copied TID for another row, but that row is too new for the snapshot.
 */
public final class IndexScan extends EntryScan {
    private @Nullable Index index;
    private int epoch;

    public IndexScan(HeapSession session) {
        super(session);
    }

    /** The range must stay as it is during the scan. Every row returned has a key in it; a recheck must test so again. */
    public IndexScan open(
            Relation relation, Index index, KeyRange range, boolean backward, Snapshot snapshot, TupleFilter filter) {
        heap.release();
        this.index = index;
        begin(relation, snapshot, filter);
        epoch = session.buffers().epoch();
        entries.open(index, range, backward);
        return this;
    }

    @Override
    public boolean next() {
        while (entries.next()) {
            session.interrupts().check();
            IndexFetch.Result result = fetch(entries.tid());
            if (result == IndexFetch.Result.ALL_DEAD) {
                entries.kill();
            } else if (result == IndexFetch.Result.FOUND && hasEntrysKey() && passesFilter()) {
                return true;
            }
        }
        finish();
        return false;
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
