package io.tuplock.internal.index;

import io.tuplock.internal.memory.OffHeap;
import io.tuplock.internal.runtime.EngineRuntime;
import io.tuplock.internal.runtime.Latch;
import io.tuplock.internal.runtime.LatchKind;
import io.tuplock.internal.runtime.Proc;
import io.tuplock.internal.runtime.Step;
import java.lang.invoke.VarHandle;
import java.util.ArrayDeque;
import java.util.Objects;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/**
 * The shape of one tree: which leaf holds which keys.
 *
 * <p>PostgreSQL links each page to its right sibling, so that a reader can recover from a split. Here a split changes
 * the leaf and its parents in one step, and a reader that finds its leaf split since it set out descends again.
 */
final class BTree {
    /** Keys mostly arrive in order at the right edge, so a split there leaves the left page nearly full. */
    private static final int RIGHTMOST_FILL_BYTES = IndexPage.SIZE * 9 / 10;

    /** A tree of up to so many leaves is taken to be in the processor's cache. */
    private static final int CACHED_LEAVES = 256;

    private final EngineRuntime runtime;
    private final OffHeap memory;
    private final int id;

    /** Guards every page above the leaves, and the fields below. */
    private final Latch shape;
    /** A reader without the latch may still be in a page that has left the tree, so its memory stays with the tree. */
    private final ArrayDeque<UnsafeBuffer> spare = new ArrayDeque<>();

    private final IndexTuple separator = new IndexTuple();
    private IndexPage root;
    private int height;
    private int leaves;
    private int leavesMade;

    /** Odd while the shape is changing. Nobody waits, or lets another backend run, while it is odd. */
    private volatile long version;

    BTree(EngineRuntime runtime, OffHeap memory, Proc proc, int id) {
        this.runtime = runtime;
        this.memory = memory;
        this.id = id;
        shape = runtime.newLatch(LatchKind.INDEX_SHAPE, id);
        root = newLeaf(memory.allocatePage(proc));
    }

    /** For estimates, and for checks of an engine in which nobody is running. */
    IndexPage peekRoot() {
        return root;
    }

    int peekHeight() {
        return height;
    }

    int peekLeaves() {
        return leaves;
    }

    /**
     * Returns the leaf in which a place lies, latched.
     *
     * @param held a leaf that the caller has latched and that is not to the right of that one; it is returned as it is
     */
    IndexPage lockLeaf(Proc proc, IndexTuple place, boolean exclusive, @Nullable IndexPage held) {
        while (true) {
            announceDescent(proc);
            long setOutAt = version;
            IndexPage leaf = descend(proc, place, null, false);
            if (leaves > CACHED_LEAVES) {
                place.prefetched = leaf.prefetch(place);
            }
            if (leaf == held) {
                return leaf;
            } else if (exclusive) {
                leaf.latch().acquireExclusive(proc);
            } else {
                leaf.latch().acquireShared(proc);
            }
            if (leaf.narrowedAt <= setOutAt) {
                return leaf;
            } else if (exclusive) {
                leaf.latch().releaseExclusive(proc);
            } else {
                leaf.latch().releaseShared(proc);
            }
        }
    }

    /**
     * Makes {@code next} the nearest place beyond the leaf in which {@code place} lies, which the caller has latched.
     *
     * @return false if that leaf is the last in this direction
     */
    boolean findNeighbour(Proc proc, IndexTuple place, boolean backward, IndexTuple next) {
        announceDescent(proc);
        descend(proc, place, next, backward);
        if (backward) {
            next.tid--;
        }
        return next.length > 0;
    }

    /** Adds an entry to its leaf, which is full, and which the caller has latched exclusively. Mirrors _bt_split. */
    void split(Proc proc, IndexTuple entry, int flags, IndexPage scratch) {
        proc.charge(Step.EXTEND_PAGE);
        shape.acquireExclusive(proc);
        try {
            // Running out of memory must leave the tree whole.
            while (spare.size() < height + 2) {
                spare.push(memory.allocatePage(proc));
            }
            beginChange();
            IndexPage right = splitBelow(root, entry, flags, true, scratch);
            if (right != null) {
                IndexPage above = IndexPage.inner(spare.pop());
                above.insert(0, new IndexTuple(), 0, root);
                above.insert(1, separator, 0, right);
                root = above;
                height++;
            }
            endChange();
        } finally {
            shape.releaseExclusive(proc);
        }
    }

    /** Takes out the empty leaf in which a place lies, which the caller has latched exclusively, unless it is the last. */
    void removeLeaf(Proc proc, IndexTuple place, IndexPage scratch) {
        shape.acquireExclusive(proc);
        if (leaves > 1) {
            beginChange();
            removeBelow(root, place, scratch);
            leaves--;
            endChange();
        }
        shape.releaseExclusive(proc);
    }

    /** Gives back every page. Nobody may use the tree now or later. */
    void free(Proc proc) {
        if (leaves > 0) {
            leaves = 0;
            retireAll(root);
            while (!spare.isEmpty()) {
                memory.recyclePage(proc, spare.pop());
            }
        }
    }

    /** A root that is a leaf changes only under that leaf's latch, which the runtime sees. */
    private void announceDescent(Proc proc) {
        if (!root.isLeaf()) {
            shape.beforeUnlatchedRead(proc);
        }
    }

    private IndexPage descend(Proc proc, IndexTuple place, @Nullable IndexTuple fence, boolean backward) {
        long before = version; // Pairs with the write in endChange.
        IndexPage leaf;
        try {
            leaf = walk(place, fence, backward);
        } catch (IndexOutOfBoundsException torn) {
            leaf = null; // If no change explains it, the walk under the latch throws it again.
        }
        VarHandle.acquireFence();
        if (leaf != null && (before & 1) == 0 && before == version) {
            return leaf;
        }
        shape.acquireShared(proc);
        try {
            return Objects.requireNonNull(walk(place, fence, backward));
        } finally {
            shape.releaseShared(proc);
        }
    }

    /** Also finds the separator on one side of the leaf, if {@code fence} is given. It is left empty if there is none. */
    private @Nullable IndexPage walk(IndexTuple place, @Nullable IndexTuple fence, boolean backward) {
        if (fence != null) {
            fence.clear();
        }
        IndexPage page = root;
        while (page != null && !page.isLeaf()) {
            int slot = page.childSlot(place);
            if (fence != null && (backward ? slot > 0 : slot + 1 < page.count())) {
                page.read(backward ? slot : slot + 1, fence);
            }
            page = page.child(slot);
        }
        return page;
    }

    /** Returns the new right sibling of {@code page} if that had to split, and then {@link #separator} divides them. */
    private @Nullable IndexPage splitBelow(
            IndexPage page, IndexTuple entry, int flags, boolean rightmost, IndexPage scratch) {
        if (page.isLeaf()) {
            scratch.fillFrom(page, 0, page.count());
            scratch.insert(page.search(entry, entry.tid), entry, flags, null);
            page.narrowedAt = version + 1;
            return divide(scratch, page, newLeaf(spare.pop()), rightmost);
        }
        int slot = page.childSlot(entry);
        IndexPage below = Objects.requireNonNull(page.child(slot));
        IndexPage newChild = splitBelow(below, entry, flags, rightmost && slot == page.count() - 1, scratch);
        if (newChild == null) {
            return null;
        } else if (page.hasRoomFor(separator)) {
            page.insert(slot + 1, separator, 0, newChild);
            return null;
        }
        scratch.fillFrom(page, 0, page.count());
        scratch.insert(slot + 1, separator, 0, newChild);
        return divide(scratch, page, IndexPage.inner(spare.pop()), rightmost);
    }

    private IndexPage divide(IndexPage all, IndexPage left, IndexPage right, boolean rightmost) {
        int share = rightmost ? RIGHTMOST_FILL_BYTES : all.usedBytes() / 2;
        int middle = 0;
        // With three entries to a page at the least, neither side overflows.
        for (int used = 0; used + IndexPage.bytesFor(all.keyLength(middle)) <= share || middle == 0; middle++) {
            used += IndexPage.bytesFor(all.keyLength(middle));
        }
        left.fillFrom(all, 0, middle);
        right.fillFrom(all, middle, all.count());
        all.read(middle, separator);
        if (left.isLeaf() && all.compareKey(middle - 1, separator) != 0) {
            separator.tid = 0; // So that a lookup of this key need not visit the left page.
        }
        return right;
    }

    /** Returns whether {@code page} has left the tree. Its keys fall to a neighbour, which need not be told. */
    private boolean removeBelow(IndexPage page, IndexTuple place, IndexPage scratch) {
        if (!page.isLeaf()) {
            int slot = page.childSlot(place);
            if (!removeBelow(Objects.requireNonNull(page.child(slot)), place, scratch)) {
                return false;
            }
            page.kill(slot);
            page.removeKilled(scratch);
        }
        if (page.count() == 0) {
            retire(page);
        }
        return page.count() == 0;
    }

    private void retireAll(IndexPage page) {
        for (int slot = 0; !page.isLeaf() && slot < page.count(); slot++) {
            retireAll(Objects.requireNonNull(page.child(slot)));
        }
        retire(page);
    }

    private void retire(IndexPage page) {
        page.changes++;
        page.narrowedAt = Long.MAX_VALUE;
        spare.push(page.bytes);
    }

    private IndexPage newLeaf(UnsafeBuffer bytes) {
        leaves++;
        return IndexPage.leaf(
                bytes, runtime.newLatch(LatchKind.INDEX, (long) id << 32 | Integer.toUnsignedLong(leavesMade++)));
    }

    private void beginChange() {
        long before = version;
        version = before + 1;
        VarHandle.storeStoreFence(); // Pairs with the fence in descend.
    }

    private void endChange() {
        long during = version;
        version = during + 1;
    }
}
