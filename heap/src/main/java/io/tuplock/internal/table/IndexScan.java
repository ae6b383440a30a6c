package io.tuplock.internal.table;

import io.tuplock.internal.index.Index;
import io.tuplock.internal.index.IndexPartition;
import io.tuplock.internal.index.TidList;
import io.tuplock.internal.runtime.Proc;
import io.tuplock.internal.runtime.Step;
import io.tuplock.internal.tuple.HeapTuple;
import io.tuplock.internal.tuple.TupleFilter;
import io.tuplock.internal.xact.Snapshot;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Finds the rows with one key. It copies the entries and lets the index go. Vacuum may then free a copied TID for
 * another row, but that row is too new for the snapshot.
 */
public final class IndexScan implements TableScan {
    private static final int MAX_KILL_BATCHES = 64;

    private final HeapSession session;
    private final IndexFetch heap;
    private final TidList entries = new TidList();
    private final TidList dead = new TidList();
    private final HeapTuple probe = new HeapTuple();

    private @Nullable Relation relation;
    private @Nullable Index index;
    private @Nullable Snapshot snapshot;
    private TupleFilter filter = TupleFilter.ALL;
    private int hash;
    private int vacuumCycle;
    private int position;

    public IndexScan(HeapSession session) {
        this.session = session;
        this.heap = new IndexFetch(session);
    }

    /**
     * {@code key} is a row of this table of which only the key columns matter. It must stay intact during the scan.
     * Every row returned {@linkplain #hasKey has that key}; a recheck must test so again.
     */
    public IndexScan open(Relation relation, Index index, HeapTuple key, Snapshot snapshot, TupleFilter filter) {
        close();
        this.relation = relation;
        this.index = index;
        this.snapshot = snapshot;
        this.filter = filter;
        probe.wrap(key);
        if (!index.key().hasNull(key)) {
            Proc proc = session.proc();
            hash = index.hash(key);
            IndexPartition partition = index.partitionOf(hash);
            proc.charge(Step.INDEX_LOOKUP);
            partition.latch().acquireShared(proc);
            partition.find(hash, entries);
            vacuumCycle = partition.vacuumCycle();
            partition.latch().releaseShared(proc);
        }
        return this;
    }

    @Override
    public boolean next() {
        while (position < entries.size()) {
            session.interrupts().check();
            long root = entries.get(position++);
            IndexFetch.Result result = heap.fetch(Objects.requireNonNull(relation), root, snapshot);
            if (result == IndexFetch.Result.ALL_DEAD) {
                noteDead(root);
            } else if (result == IndexFetch.Result.FOUND && hasKey(heap.tuple) && filter.test(heap.tuple)) {
                return true;
            }
        }
        if (dead.size() > 0) {
            killEntries();
        }
        close();
        return false;
    }

    public boolean hasKey(HeapTuple tuple) {
        Index current = Objects.requireNonNull(index);
        return !current.key().hasNull(tuple) && current.key().equal(tuple, probe);
    }

    @Override
    public HeapTuple tuple() {
        return heap.tuple;
    }

    @Override
    public void close() {
        heap.release();
        entries.clear();
        dead.clear();
        position = 0;
    }

    /** Each removal walks all of the key's entries, so a key with many has them removed in batches. */
    private void noteDead(long root) {
        dead.add(root);
        if (dead.size() > entries.size() / MAX_KILL_BATCHES) {
            killEntries();
        }
    }

    /** Spares later scans the visit, like kill_prior_tuple. If vacuum has passed, an entry may be a new row's. */
    private void killEntries() {
        IndexPartition partition = Objects.requireNonNull(index).partitionOf(hash);
        partition.latch().acquireExclusive(session.proc());
        if (partition.vacuumCycle() == vacuumCycle) {
            partition.remove(hash, dead);
        }
        partition.latch().releaseExclusive(session.proc());
        dead.clear();
    }
}
