package io.tuplock.internal.table;

import io.tuplock.internal.index.Index;
import io.tuplock.internal.index.IndexPartition;
import io.tuplock.internal.index.TidList;
import io.tuplock.internal.page.Tid;
import io.tuplock.internal.runtime.Proc;
import io.tuplock.internal.runtime.Step;
import io.tuplock.internal.tuple.HeapTuple;
import io.tuplock.internal.visibility.Visibility;
import io.tuplock.internal.xact.Xid;

/**
 * Adds index entries, and for a unique index looks for a rival first. The partition stays latched from the look to the
 * insert, so of two inserters of one key the second always sees the first. It never waits for a transaction itself.
 */
public final class IndexWriter {
    private final HeapSession session;
    private final IndexFetch heap;
    private final TidList entries = new TidList();
    private final TidList dead = new TidList();
    private long rivalTid;
    private int rivalXmin;
    private int rivalXid;

    public IndexWriter(HeapSession session) {
        this.session = session;
        this.heap = new IndexFetch(session);
    }

    /** Adds the entry of a stored version, or returns false having added nothing if it has a rival. */
    public boolean insert(Relation relation, Index index, HeapTuple tuple) {
        return visit(relation, index, tuple, tuple.tid(), index.isUnique());
    }

    /** Whether another version with this row's key is live or may become so. The row need not be stored. */
    public boolean hasRival(Relation relation, Index index, HeapTuple tuple) {
        return !visit(relation, index, tuple, Tid.NONE, true);
    }

    public long rivalTid() {
        return rivalTid;
    }

    public int rivalXmin() {
        return rivalXmin;
    }

    /** The running transaction whose end decides whether the rival lives, or none if it surely does. */
    public int rivalXid() {
        return rivalXid;
    }

    /** Adds an entry for {@code root}, unless that is none. Returns false if a rival was sought and found. */
    boolean visit(Relation relation, Index index, HeapTuple tuple, long root, boolean checkUnique) {
        if (index.key().hasNull(tuple)) {
            return true;
        }
        Proc proc = session.proc();
        int hash = index.hash(tuple);
        IndexPartition partition = index.partitionOf(hash);
        proc.charge(root == Tid.NONE ? Step.INDEX_LOOKUP : Step.INDEX_INSERT);
        partition.latch().acquireExclusive(proc);
        try {
            if (checkUnique && findRival(relation, index, tuple, hash, root)) {
                return false;
            }
            if (root != Tid.NONE) {
                partition.add(proc, hash, root);
                session.logChange(relation);
            }
            return true;
        } finally {
            partition.latch().releaseExclusive(proc);
        }
    }

    private boolean findRival(Relation relation, Index index, HeapTuple tuple, int hash, long ownRoot) {
        IndexPartition partition = index.partitionOf(hash);
        partition.find(hash, entries);
        dead.clear();
        boolean found = false;
        for (int i = 0; i < entries.size() && !found; i++) {
            long root = entries.get(i);
            IndexFetch.Result result =
                    root == ownRoot ? IndexFetch.Result.NOT_VISIBLE : heap.fetch(relation, root, null);
            if (result == IndexFetch.Result.ALL_DEAD) {
                dead.add(root);
            }
            found = result == IndexFetch.Result.FOUND
                    && !index.key().hasNull(heap.tuple)
                    && index.key().equal(heap.tuple, tuple);
        }
        if (dead.size() > 0) {
            partition.remove(hash, dead);
        }
        if (found) {
            Visibility visibility = session.visibility();
            rivalTid = heap.tuple.tid();
            rivalXmin = heap.tuple.rawXmin();
            rivalXid = Xid.older(visibility.runningInserter(), visibility.runningUpdater());
        }
        heap.release();
        return found;
    }
}
