package io.tuplock.internal.table;

import io.tuplock.internal.index.Index;
import io.tuplock.internal.index.IndexKey;
import io.tuplock.internal.memory.OffHeap;
import io.tuplock.internal.multixact.MultiXactStore;
import io.tuplock.internal.runtime.EngineRuntime;
import io.tuplock.internal.runtime.Latch;
import io.tuplock.internal.runtime.LatchKind;
import io.tuplock.internal.runtime.Proc;
import io.tuplock.internal.tuple.TupleDesc;
import io.tuplock.internal.wal.WriteAheadLog;
import io.tuplock.internal.xact.ProcArray;
import io.tuplock.internal.xact.Xid;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What all backends share below the lock manager: memory, transactions, multixacts and the tables. */
public final class Storage {
    /** Where PostgreSQL begins to number users' objects. */
    private static final int FIRST_OID = 16384;

    private final EngineRuntime runtime;
    private final OffHeap memory;
    private final WriteAheadLog log;
    private final ProcArray procArray;
    private final MultiXactStore multiXactStore;
    private final Latch latch;
    private volatile List<Relation> relations = List.of();
    /** The same, from the first oid on. Of a table and its replacement, it has the newer. */
    private volatile @Nullable Relation[] byId = new Relation[8];

    private int nextOid = FIRST_OID;

    /** Multixact ids start as far before their wrap as xids do, so that one option exercises both. */
    private Set<PostgresBug> bugs = Set.of();

    public Storage(EngineRuntime runtime, long maxMemoryBytes, int firstXid) {
        this.runtime = runtime;
        memory = new OffHeap(runtime, maxMemoryBytes, () -> procArray().describeOldestHolder());
        log = new WriteAheadLog(runtime);
        procArray = new ProcArray(runtime, memory, firstXid);
        multiXactStore = new MultiXactStore(runtime, memory, firstXid == Xid.FIRST_NORMAL ? 1 : firstXid);
        latch = runtime.newLatch(LatchKind.ALLOCATOR, 1);
    }

    public OffHeap memory() {
        return memory;
    }

    WriteAheadLog log() {
        return log;
    }

    /** Makes the engine have these bugs. Call it before any backend runs. */
    public void imitate(Set<PostgresBug> bugs) {
        this.bugs = Set.copyOf(bugs);
    }

    public boolean has(PostgresBug bug) {
        return !bugs.isEmpty() && bugs.contains(bug);
    }

    public ProcArray procArray() {
        return procArray;
    }

    public MultiXactStore multiXactStore() {
        return multiXactStore;
    }

    public List<Relation> relations() {
        return relations;
    }

    /** The indexes of the table with this id, or none if it has no storage. Needs a lock on the table. */
    public List<Index> indexesOf(int id) {
        @Nullable Relation[] known = byId;
        Relation relation = id >= FIRST_OID && id - FIRST_OID < known.length ? known[id - FIRST_OID] : null;
        return relation == null ? List.of() : relation.indexes();
    }

    /** The pages of all tables, without telling the runtime. */
    public long peekPageCount() {
        return relations.stream().mapToLong(Relation::peekPageCount).sum();
    }

    /** Makes an empty table at once. Names, and what rollback undoes, are the caller's business. */
    public Relation createRelation(HeapSession session, String name, TupleDesc desc, Persistence persistence) {
        return createRelation(session, newOid(session.proc()), name, desc, persistence);
    }

    /** Under AccessExclusiveLock the id may be that of a table which this one replaces if the transaction commits. */
    public Relation createRelation(HeapSession session, int id, String name, TupleDesc desc, Persistence persistence) {
        Proc proc = session.proc();
        Relation relation = new Relation(runtime, memory, id, name, desc, persistence);
        relation.frozenXid = session.transaction().horizon().update();
        relation.minMultiXact = multiXactStore.firstUnsettled(proc, relation.frozenXid);
        latch.acquireExclusive(proc);
        setRelations(Stream.concat(relations.stream(), Stream.of(relation)).toList(), id);
        latch.releaseExclusive(proc);
        return relation;
    }

    /** Frees a table and its indexes at once. Nobody else may be able to reach it. */
    public void dropRelation(Proc proc, Relation relation) {
        latch.acquireExclusive(proc);
        setRelations(relations.stream().filter(other -> other != relation).toList(), relation.id());
        latch.releaseExclusive(proc);
        relation.indexes().forEach(index -> index.free(proc));
        relation.truncate(proc, 0);
    }

    /**
     * Indexes a table's rows, and from now on its changes. The caller holds at least ShareLock on the table.
     *
     * @throws io.tuplock.model.TuplockException 23505 if the index is unique and the rows are not
     */
    public Index createIndex(
            HeapSession session, Relation relation, String name, IndexKey key, boolean unique, int... included) {
        Proc proc = session.proc();
        Index index = new Index(runtime, memory, proc, newOid(proc), name, key, unique, included);
        try {
            new IndexBuild(session, relation, index).run();
        } catch (RuntimeException e) {
            session.buffers().releaseAll();
            index.free(proc);
            throw e;
        }
        setMaintained(proc, relation, index, true);
        return index;
    }

    /** Says whether a table's changes reach an index. One that is left out stays allocated, so that it can come back. */
    public void setMaintained(Proc proc, Relation relation, Index index, boolean maintained) {
        latch.acquireExclusive(proc);
        Stream<Index> others = relation.indexes().stream().filter(other -> other != index);
        relation.setIndexes((maintained ? Stream.concat(others, Stream.of(index)) : others).toList());
        latch.releaseExclusive(proc);
    }

    /** Frees an index at once. Nobody else may be able to reach it. */
    public void dropIndex(Proc proc, Relation relation, Index index) {
        setMaintained(proc, relation, index, false);
        index.free(proc);
    }

    public int newOid(Proc proc) {
        latch.acquireExclusive(proc);
        int oid = nextOid++;
        latch.releaseExclusive(proc);
        return oid;
    }

    /** Needs the latch. */
    private void setRelations(List<Relation> all, int changedId) {
        int slot = changedId - FIRST_OID;
        @Nullable Relation[] target = slot < byId.length ? byId : Arrays.copyOf(byId, 2 * slot);
        target[slot] = all.stream()
                .filter(relation -> relation.id() == changedId)
                .reduce((older, newer) -> newer)
                .orElse(null);
        byId = target;
        relations = all;
    }

    /** Drops what no table needs of the commit log and the multixacts, given bounds that no later writer can be below. */
    void truncateLogs(Proc proc, int horizon, int firstUnsettledMultiXact) {
        int oldestXid = horizon;
        int oldestMultiXact = firstUnsettledMultiXact;
        for (Relation relation : relations) {
            oldestXid = Xid.older(oldestXid, relation.frozenXid);
            oldestMultiXact = Xid.older(oldestMultiXact, relation.minMultiXact);
        }
        procArray.truncateCommitLog(proc, oldestXid);
        multiXactStore.truncateBefore(proc, oldestMultiXact);
    }
}
