package io.tuplock.internal.index;

import io.tuplock.internal.runtime.Proc;
import io.tuplock.internal.runtime.Step;
import org.jspecify.annotations.Nullable;

/** One backend's changes to indexes: inserts with their check for uniqueness, and vacuum's deletes. */
public final class IndexEditor {
    /** What the heap says of an entry that has the key being inserted. */
    public enum Twin {
        /** A version under it is live, or may become so. */
        RIVAL,
        HARMLESS,
        /** Nobody can see any version under it. */
        DEAD
    }

    /** Looks at the heap while leaves are latched. */
    @FunctionalInterface
    public interface UniqueCheck {
        Twin judge(long tid, boolean mixedChain);
    }

    private final Proc proc;
    private final IndexTuple place = new IndexTuple();
    private final IndexTuple neighbour = new IndexTuple();
    private @Nullable IndexPage scratch;
    private boolean keySpansLeaves;

    public IndexEditor(Proc proc) {
        this.proc = proc;
    }

    /**
     * Adds an entry, unless the check finds a rival. Mirrors _bt_doinsert: the first leaf that could hold the key stays
     * latched from the check to the insert, so of two inserters of one key the second always sees the first.
     *
     * @param entry with no TID, it is only checked
     * @param mixedChain whether some versions under its TID have other keys
     * @return false if there is a rival
     */
    public boolean insert(Index index, IndexTuple entry, boolean mixedChain, @Nullable UniqueCheck check) {
        BTree tree = index.tree;
        if (entry.tid != 0) {
            index.checkFits(entry);
        }
        IndexPage first =
                tree.lockLeaf(proc, check == null ? entry : place.set(entry).pointAt(0), true, null);
        IndexPage target = first;
        try {
            keySpansLeaves = false;
            if (check != null && hasRival(tree, first, entry, check)) {
                return false;
            }
            if (entry.tid != 0) {
                target = keySpansLeaves ? tree.lockLeaf(proc, entry, true, first) : first;
                add(tree, target, entry, mixedChain ? IndexPage.MIXED_CHAIN : 0);
            }
            return true;
        } finally {
            releaseUnless(first, target);
            first.latch().releaseExclusive(proc);
        }
    }

    /** Removes the entries that point at these TIDs, which are in order, and the leaves left empty. Mirrors btbulkdelete. */
    public void bulkDelete(Index index, TidList dead) {
        BTree tree = index.tree;
        neighbour.clear();
        for (boolean more = true; more; ) {
            IndexPage leaf = tree.lockLeaf(proc, place.set(neighbour), true, null);
            proc.charge(Step.PIN);
            proc.charge(Step.INDEX_ENTRY, leaf.count());
            for (int slot = 0; slot < leaf.count(); slot++) {
                if (dead.contains(leaf.tid(slot))) {
                    leaf.kill(slot);
                }
            }
            if (leaf.hasKilled()) {
                leaf.removeKilled(scratch());
            }
            more = tree.findNeighbour(proc, place, false, neighbour);
            if (leaf.count() == 0) {
                tree.removeLeaf(proc, place, scratch());
            }
            leaf.latch().releaseExclusive(proc);
        }
    }

    /** Mirrors _bt_check_unique. {@link #place} is where the key's entries begin, in {@code first}. */
    private boolean hasRival(BTree tree, IndexPage first, IndexTuple entry, UniqueCheck check) {
        for (IndexPage leaf = first; ; leaf = tree.lockLeaf(proc, place.set(neighbour), true, first)) {
            try {
                int slot = leaf.search(place, place.tid);
                for (; slot < leaf.count() && leaf.compareKey(slot, entry) == 0; slot++) {
                    if (isRival(leaf, slot, entry, check)) {
                        return true;
                    }
                }
                if (slot < leaf.count()
                        || !tree.findNeighbour(proc, place, false, neighbour)
                        || neighbour.compareKey(entry) != 0) {
                    return false;
                }
            } finally {
                releaseUnless(first, leaf);
            }
            keySpansLeaves = true;
            proc.charge(Step.PIN);
        }
    }

    private boolean isRival(IndexPage leaf, int slot, IndexTuple entry, UniqueCheck check) {
        int flags = leaf.flags(slot);
        if ((flags & IndexPage.KILLED) != 0 || leaf.tid(slot) == entry.tid) {
            proc.charge(Step.SCAN_EMPTY_LINE);
            return false;
        }
        Twin twin = check.judge(leaf.tid(slot), flags == IndexPage.MIXED_CHAIN);
        if (twin == Twin.DEAD) {
            leaf.kill(slot);
        }
        return twin == Twin.RIVAL;
    }

    /** A full leaf sheds its killed entries before it splits, as in _bt_delete_or_dedup_one_page. */
    private void add(BTree tree, IndexPage leaf, IndexTuple entry, int flags) {
        if (!leaf.hasRoomFor(entry) && leaf.hasKilled()) {
            proc.charge(Step.INDEX_ENTRY, leaf.count());
            leaf.removeKilled(scratch());
        }
        if (leaf.hasRoomFor(entry)) {
            leaf.insert(leaf.search(entry, entry.tid), entry, flags, null);
        } else {
            tree.split(proc, entry, flags, scratch());
        }
    }

    private void releaseUnless(IndexPage kept, IndexPage leaf) {
        if (leaf != kept) {
            leaf.latch().releaseExclusive(proc);
        }
    }

    private IndexPage scratch() {
        if (scratch == null) {
            scratch = IndexPage.scratch();
        }
        return scratch;
    }
}
