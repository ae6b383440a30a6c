package io.tuplock.internal.table;

import io.tuplock.internal.index.Index;
import io.tuplock.internal.memory.OffHeap;
import io.tuplock.internal.page.Buffer;
import io.tuplock.internal.page.BufferAccess;
import io.tuplock.internal.page.Page;
import io.tuplock.internal.runtime.EngineRuntime;
import io.tuplock.internal.runtime.Latch;
import io.tuplock.internal.runtime.LatchKind;
import io.tuplock.internal.runtime.Proc;
import io.tuplock.internal.runtime.SharedState;
import io.tuplock.internal.runtime.Step;
import io.tuplock.internal.tuple.HeapTuple;
import io.tuplock.internal.tuple.TupleDesc;
import io.tuplock.internal.wal.BackendLog;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** One table's storage. Whoever uses it holds a table lock, and whoever changes its shape one that keeps writers out. */
public final class Relation {
    private static final int MAX_PAGES_PER_EXTENSION = 64;

    /** The indexes, and the two sets of columns that an update compares. */
    private static final class Indexes {
        final List<Index> all;
        final int[] keyColumns;
        final int[] indexedColumns;

        Indexes(List<Index> all) {
            this.all = List.copyOf(all);
            keyColumns = all.stream()
                    .filter(index -> index.isUnique() && index.key().isPlainColumns())
                    .flatMapToInt(index -> Arrays.stream(index.key().columns()))
                    .distinct()
                    .toArray();
            indexedColumns = all.stream()
                    .flatMapToInt(index -> Arrays.stream(index.columns()))
                    .distinct()
                    .toArray();
        }
    }

    final FreeSpaceMap freeSpaceMap;

    // No header in this table needs the outcome of an earlier xid, or the members of an earlier multixact.
    volatile int frozenXid;
    volatile int minMultiXact;

    volatile @Nullable Census census;

    private final EngineRuntime runtime;
    private final OffHeap memory;
    private final int id;
    private final String name;
    private final TupleDesc desc;
    private final Persistence persistence;
    private final Latch extensionLock;
    private final SharedState size;
    private final AtomicInteger extenders = new AtomicInteger();
    private volatile int reservedBytes;
    private volatile Indexes indexes = new Indexes(List.of());

    // An extender fills the array before it raises the count, and a reader takes the count first.
    private volatile Buffer[] buffers = new Buffer[4];
    private volatile int pageCount;

    Relation(EngineRuntime runtime, OffHeap memory, int id, String name, TupleDesc desc, Persistence persistence) {
        this.runtime = runtime;
        this.memory = memory;
        this.id = id;
        this.name = name;
        this.desc = desc;
        this.persistence = persistence;
        freeSpaceMap = new FreeSpaceMap(runtime.newLatch(LatchKind.FREE_SPACE_MAP, id));
        extensionLock = runtime.newLatch(LatchKind.EXTEND, id);
        size = runtime.newSharedState(SharedState.Kind.TABLE_SIZE, id);
    }

    public int id() {
        return id;
    }

    public String name() {
        return name;
    }

    public TupleDesc desc() {
        return desc;
    }

    public Persistence persistence() {
        return persistence;
    }

    /** Marks one of its pages dirty, and logs the change if this table is logged. Needs the exclusive page lock. */
    void logChange(BackendLog log, Buffer buffer) {
        buffer.markDirty(1);
        if (persistence == Persistence.LOGGED) {
            buffer.page().setLogPosition(log.insert());
        }
    }

    /** Inserts fill a page only to this percentage, which leaves the rest for updates. */
    public void setFillfactor(int fillfactor) {
        checkFillfactor(fillfactor);
        reservedBytes = Page.SIZE * (100 - fillfactor) / 100;
    }

    public static void checkFillfactor(int fillfactor) {
        if (fillfactor < 10 || fillfactor > 100) {
            throw new IllegalArgumentException("fillfactor must be from 10 to 100, not " + fillfactor);
        }
    }

    int reservedBytes() {
        return reservedBytes;
    }

    public int pageCount(Proc proc) {
        size.beforeRead(proc);
        return pageCount;
    }

    /** The size without telling the runtime: for reports, and for bounds checks that an extension cannot affect. */
    public int peekPageCount() {
        return pageCount;
    }

    /** Null if the table has never been counted. */
    public @Nullable Census census() {
        return census;
    }

    public Buffer buffer(int block) {
        return buffers[block];
    }

    public List<Index> indexes() {
        return indexes.all;
    }

    /** Whether an update changes a column that a foreign key could reference, and so needs the exclusive row lock. */
    public boolean changesKey(HeapTuple old, HeapTuple replacement) {
        return !old.sameBytes(replacement, indexes.keyColumns);
    }

    public boolean changesIndexedColumn(HeapTuple old, HeapTuple replacement) {
        return !old.sameBytes(replacement, indexes.indexedColumns);
    }

    void setIndexes(List<Index> all) {
        indexes = new Indexes(all);
    }

    /**
     * Adds a page for the caller, and one to the free space map for each backend that waits to do the same. The caller's
     * is pinned and locked before anyone else can find it. Mirrors RelationAddBlocks.
     */
    Buffer extend(Proc proc, BufferAccess access) {
        size.beforeWrite(proc);
        extenders.incrementAndGet();
        extensionLock.acquireExclusive(proc);
        try {
            size.beforeWrite(proc);
            int first = pageCount;
            int end = first + Math.min(MAX_PAGES_PER_EXTENSION, extenders.getAndDecrement());
            Buffer own = access.pin(newPage(proc, first));
            access.lockExclusiveUncounted(own);
            publish(proc, own);
            for (int block = first + 1; block < end; block++) {
                publish(proc, newPage(proc, block));
                freeSpaceMap.record(proc, block, Page.SIZE - Page.HEADER_SIZE - Page.LINE_POINTER_SIZE);
            }
            if (end > first + 1) {
                freeSpaceMap.propagate(proc, first + 1, end);
            }
            return own;
        } finally {
            extensionLock.releaseExclusive(proc);
        }
    }

    /** Drops the pages from {@code keep} on. Needs AccessExclusiveLock. */
    void truncate(Proc proc, int keep) {
        size.beforeWrite(proc);
        int end = pageCount;
        pageCount = keep;
        freeSpaceMap.truncate(proc, keep);
        for (int block = keep; block < end; block++) {
            assert buffers[block].pinners() == 0 : "block " + block + " of " + name + " is freed under a pin";
            memory.recyclePage(proc, buffers[block].page().bytes());
        }
    }

    private Buffer newPage(Proc proc, int block) {
        proc.charge(Step.EXTEND_PAGE);
        return new Buffer(runtime, id, block, new Page(memory.allocatePage(proc)));
    }

    private void publish(Proc proc, Buffer buffer) {
        int block = buffer.block();
        assert block == pageCount : "block " + block + " would leave a gap, or replace a page";
        Buffer[] target = block < buffers.length ? buffers : Arrays.copyOf(buffers, 2 * block);
        target[block] = buffer;
        buffers = target;
        size.beforeWrite(proc);
        pageCount = block + 1;
    }
}
