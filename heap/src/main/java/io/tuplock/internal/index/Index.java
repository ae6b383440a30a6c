package io.tuplock.internal.index;

import io.tuplock.internal.memory.OffHeap;
import io.tuplock.internal.runtime.EngineRuntime;
import io.tuplock.internal.runtime.Proc;
import io.tuplock.model.SqlState;
import io.tuplock.model.TuplockException;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.IntStream;

/** An index: its definition, and its tree. An {@link IndexReader} reads it, and an {@link IndexEditor} changes it. */
public final class Index {
    /** The most that an entry with a short key takes, in a leaf that has just split. */
    public static final int MAX_BYTES_PER_ENTRY = 2 * IndexPage.SLOT_BYTES;

    /** PostgreSQL's limit, by which three entries fit on a page. */
    static final int MAX_KEY_BYTES = 2704;

    final BTree tree;

    private final int id;
    private final String name;
    private final IndexKey key;
    private final boolean unique;
    private final int[] columns;

    /** A change to an {@code included} column is not a key change, but it rules out a HOT update. */
    public Index(
            EngineRuntime runtime,
            OffHeap memory,
            Proc proc,
            int id,
            String name,
            IndexKey key,
            boolean unique,
            int[] included) {
        this.id = id;
        this.name = name;
        this.key = key;
        this.unique = unique;
        this.columns = IntStream.concat(Arrays.stream(key.columns()), Arrays.stream(included))
                .toArray();
        tree = new BTree(runtime, memory, proc, id);
    }

    public int id() {
        return id;
    }

    public String name() {
        return name;
    }

    public IndexKey key() {
        return key;
    }

    public boolean isUnique() {
        return unique;
    }

    /** Key and included columns. */
    public int[] columns() {
        return columns.clone();
    }

    /** The number of leaves, without telling the runtime: for estimates. */
    public int peekLeaves() {
        return tree.peekLeaves();
    }

    /** The number of levels above the leaves, without telling the runtime. */
    public int peekHeight() {
        return tree.peekHeight();
    }

    /** Lists the TIDs of a range's entries but the killed ones, without latches, in an engine where nobody is running. */
    public TidList peekEntries(KeyRange range, TidList into) {
        into.clear();
        peekBelow(tree.peekRoot(), range, into);
        return into;
    }

    /** Whether there is this very entry, not killed. It too is for an engine where nobody is running. */
    public boolean peekHas(IndexTuple entry) {
        IndexPage page = tree.peekRoot();
        while (!page.isLeaf()) {
            page = Objects.requireNonNull(page.child(page.childSlot(entry)));
        }
        int slot = page.search(entry, entry.tid);
        return slot < page.count()
                && page.compareKey(slot, entry) == 0
                && page.tid(slot) == entry.tid
                && (page.flags(slot) & IndexPage.KILLED) == 0;
    }

    /** Gives back the index's memory. Nobody may use it now or later. */
    public void free(Proc proc) {
        tree.free(proc);
    }

    void checkFits(IndexTuple entry) {
        if (entry.length > MAX_KEY_BYTES) {
            throw new TuplockException(
                    SqlState.PROGRAM_LIMIT_EXCEEDED,
                    "index row size " + entry.length + " exceeds maximum " + MAX_KEY_BYTES + " for index \"" + name
                            + "\"");
        }
    }

    private static void peekBelow(IndexPage page, KeyRange range, TidList into) {
        int first = page.isLeaf() ? page.search(range.lower, 0) : page.childSlot(range.lower);
        for (int slot = first; slot < page.count(); slot++) {
            if ((page.isLeaf() || slot > first) && page.compareKey(slot, range.upper) >= 0) {
                return;
            } else if (!page.isLeaf()) {
                peekBelow(Objects.requireNonNull(page.child(slot)), range, into);
            } else if ((page.flags(slot) & IndexPage.KILLED) == 0) {
                into.add(page.tid(slot));
            }
        }
    }
}
