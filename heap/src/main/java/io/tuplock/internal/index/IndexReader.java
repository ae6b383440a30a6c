package io.tuplock.internal.index;

import io.tuplock.internal.runtime.Proc;
import io.tuplock.internal.runtime.Step;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One backend's walk over a range of entries, in either direction. Mirrors _bt_first and _bt_next: it copies a leaf's
 * matches and lets the leaf go, so it holds nothing between calls. It misses no entry that was there when it opened,
 * and returns none twice.
 */
public final class IndexReader {
    private static final int SLOT_BITS = 16;

    private final Proc proc;
    private final IndexTuple place = new IndexTuple();
    private final IndexTuple neighbour = new IndexTuple();
    private final TidList killedSlots = new TidList();

    /** The matches of the current leaf: each TID above its slot. */
    private final TidList matches = new TidList();
    /** By match, the key of each entry whose chain has several. Nearly always null. */
    private @Nullable IndexTuple @Nullable [] mixedKeys;

    private @Nullable BTree tree;
    private @Nullable KeyRange range;
    private boolean backward;
    private @Nullable IndexPage leaf;
    private long leafChanges;
    private boolean hasMoreLeaves;
    private int position;

    public IndexReader(Proc proc) {
        this.proc = proc;
    }

    /** The range must stay as it is until the walk ends. */
    public void open(Index index, KeyRange range, boolean backward) {
        abandon();
        if (tree != index.tree || this.range != range) { // Storing a reference costs a GC barrier.
            tree = index.tree;
            this.range = range;
        }
        this.backward = backward;
        if (!range.isEmpty()) {
            proc.charge(Step.INDEX_LOOKUP);
            readLeaf(backward ? place.set(range.upper).pointAt(-1) : range.lower);
        }
    }

    /** Moves to the next entry that has not been killed. */
    public boolean next() {
        while (position == matches.size()) {
            if (!hasMoreLeaves) {
                return false;
            }
            leaveLeaf();
            proc.charge(Step.PIN);
            readLeaf(place.set(neighbour));
        }
        position++;
        return true;
    }

    public long tid() {
        return matches.get(position - 1) >>> SLOT_BITS;
    }

    /** The entry's key if only some versions of its chain have that key; otherwise null. */
    public @Nullable IndexTuple keyOfMixedChain() {
        return mixedKeys == null ? null : mixedKeys[position - 1];
    }

    /** Says that nobody can see any version under the current entry, like kill_prior_tuple. */
    public void kill() {
        killedSlots.add(matches.get(position - 1) & ((1 << SLOT_BITS) - 1));
    }

    public void close() {
        leaveLeaf();
        abandon();
    }

    /** Ends the walk without touching the index, which may be gone. */
    public void abandon() {
        killedSlots.clear();
        matches.clear();
        position = 0;
        hasMoreLeaves = false;
    }

    /** Mirrors _bt_readpage. */
    private void readLeaf(IndexTuple from) {
        BTree in = Objects.requireNonNull(tree);
        KeyRange wanted = Objects.requireNonNull(range);
        IndexPage page = in.lockLeaf(proc, from, false, null);
        leaf = page;
        leafChanges = page.changes;
        matches.clear();
        mixedKeys = null;
        position = 0;
        int first = backward ? page.search(from, from.tid + 1) - 1 : page.search(from, from.tid);
        int end = backward ? -1 : page.count();
        int slot = first;
        while (slot != end
                && (backward ? page.compareKey(slot, wanted.lower) >= 0 : page.compareKey(slot, wanted.upper) < 0)) {
            copy(page, slot);
            slot += backward ? -1 : 1;
        }
        hasMoreLeaves = slot == end
                && in.findNeighbour(proc, from, backward, neighbour)
                && (backward ? neighbour.compare(wanted.lower) > 0 : neighbour.compare(wanted.upper) < 0);
        int visited = Math.abs(slot - first);
        if (visited > 1) { // The price of a lookup includes one entry.
            proc.charge(Step.INDEX_ENTRY, Math.max(0, matches.size() - 1));
            proc.charge(Step.SCAN_EMPTY_LINE, visited - matches.size());
        }
        page.latch().releaseShared(proc);
    }

    private void copy(IndexPage page, int slot) {
        int flags = page.flags(slot);
        if (flags == IndexPage.MIXED_CHAIN) {
            mixedKeys = mixedKeys == null ? new IndexTuple[page.count()] : mixedKeys;
            mixedKeys[matches.size()] = page.read(slot, new IndexTuple());
        }
        if ((flags & IndexPage.KILLED) == 0) {
            matches.add(page.tid(slot) << SLOT_BITS | slot);
        }
    }

    /** Mirrors _bt_killitems, which gives up if the leaf has changed: vacuum may have given a TID to another row. */
    private void leaveLeaf() {
        if (killedSlots.size() == 0) {
            return;
        }
        IndexPage page = Objects.requireNonNull(leaf);
        proc.charge(Step.PIN);
        page.latch().acquireShared(proc);
        if (page.changes == leafChanges) {
            page.latch().beforeHint(proc);
            for (int i = 0; i < killedSlots.size(); i++) {
                page.kill((int) killedSlots.get(i));
            }
        }
        page.latch().releaseShared(proc);
        killedSlots.clear();
    }
}
