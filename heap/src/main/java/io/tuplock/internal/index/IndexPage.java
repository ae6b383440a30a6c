package io.tuplock.internal.index;

import static io.tuplock.internal.index.IndexTuple.HEAD_BYTES;

import io.tuplock.internal.memory.OffHeap;
import io.tuplock.internal.memory.PageBuffer;
import io.tuplock.internal.runtime.Latch;
import java.util.Objects;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/**
 * One page of a B-tree. Sorted slots grow from its start, and the tails of long keys from its end. A slot takes 20
 * bytes, as an entry for one integer does in PostgreSQL.
 *
 * <pre>
 * 0          8                  16            18
 * | key head | flags << 48, tid | tail offset | key length |
 * </pre>
 *
 * On a page above the leaves, slot n holds the least entry that child n may have. The first slot's is ignored.
 */
final class IndexPage {
    static final int SIZE = OffHeap.PAGE_BYTES;
    static final int SLOT_BYTES = 20;

    /** Nobody can see any version under the entry, like LP_DEAD. */
    static final int KILLED = 1;
    /** The entry's HOT chain is older than the index and has versions with other keys. */
    static final int MIXED_CHAIN = 2;

    private static final int TID_OFFSET = 8;
    private static final int TAIL_OFFSET = 16;
    private static final int LENGTH_OFFSET = 18;
    private static final int TID_BITS = 48;
    private static final int LONGEST_STEP = 16;
    private static final int SLOTS_PER_CACHE_LINE = 3;
    /** On each side of the guess. */
    private static final int PREFETCHED_SLOTS = 2 * SLOTS_PER_CACHE_LINE;

    final UnsafeBuffer bytes;

    /** Counts the changes that move slots. While it stays the same, a slot number names the same entry. */
    long changes;
    /** The tree's version when this leaf last gave up keys, by a split or by leaving the tree. */
    long narrowedAt;

    private final @Nullable Latch latch;
    private final @Nullable IndexPage @Nullable [] children;
    private int count;
    private int tailStart;

    // A straight line through the first and last heads, from which a search makes its first guess.
    private long firstHead;
    private double slotsPerHead;

    private IndexPage(UnsafeBuffer bytes, @Nullable Latch latch, boolean hasChildren) {
        this.bytes = bytes;
        this.latch = latch;
        children = hasChildren ? new IndexPage[bytes.capacity() / SLOT_BYTES] : null;
        tailStart = bytes.capacity();
    }

    static IndexPage leaf(UnsafeBuffer bytes, Latch latch) {
        return new IndexPage(bytes, latch, false);
    }

    static IndexPage inner(UnsafeBuffer bytes) {
        return new IndexPage(bytes, null, true);
    }

    /** Private room for a full page of either kind and one more entry. */
    static IndexPage scratch() {
        return inner(PageBuffer.offHeap(2 * SIZE));
    }

    static int bytesFor(int keyLength) {
        return SLOT_BYTES + tailLength(keyLength);
    }

    boolean isLeaf() {
        return children == null;
    }

    Latch latch() {
        return Objects.requireNonNull(latch);
    }

    int count() {
        return count;
    }

    int usedBytes() {
        return count * SLOT_BYTES + bytes.capacity() - tailStart;
    }

    boolean hasRoomFor(IndexTuple entry) {
        return usedBytes() + bytesFor(entry.length) <= bytes.capacity();
    }

    long tid(int slot) {
        return bytes.getLong(slot * SLOT_BYTES + TID_OFFSET) & ((1L << TID_BITS) - 1);
    }

    int flags(int slot) {
        return (int) (bytes.getLong(slot * SLOT_BYTES + TID_OFFSET) >>> TID_BITS);
    }

    /** A shared latch is enough: racing writers store the same bits, and a reader that misses them visits the heap. */
    void kill(int slot) {
        int at = slot * SLOT_BYTES + TID_OFFSET;
        bytes.putLong(at, bytes.getLong(at) | (long) KILLED << TID_BITS);
    }

    int keyLength(int slot) {
        return bytes.getChar(slot * SLOT_BYTES + LENGTH_OFFSET);
    }

    /** Null in a leaf, and perhaps for a reader that races with a change. */
    @Nullable
    IndexPage child(int slot) {
        return children == null ? null : children[slot];
    }

    /** The slot of the child under which this place lies. */
    int childSlot(IndexTuple place) {
        return search(place, place.tid + 1) - 1;
    }

    IndexTuple read(int slot, IndexTuple into) {
        into.clear().pointAt(tid(slot)).resize(keyLength(slot));
        into.head = head(slot);
        if (into.length > HEAD_BYTES) {
            bytes.getBytes(tailOffset(slot), into.tail, 0, tailLength(into.length));
        }
        return into;
    }

    /** The first slot that is not before this key and TID, or the count. */
    int search(IndexTuple key, long tid) {
        int low = firstKeyedSlot();
        int high = count;
        // Serial keys are evenly spread, so the slot is at the guess or near it, within a cache line or two. The steps
        // away from it double until they have passed the slot or grown too long, and only then is the rest halved.
        int probe = guess(key);
        for (int step = 1; low < high; step = step < LONGEST_STEP ? 2 * step : SIZE) {
            probe = step == 1 ? Math.max(low, Math.min(probe, high - 1)) : probe;
            probe = probe >= low && probe < high ? probe : (low + high) >>> 1;
            int order = compareKey(probe, key);
            if (order < 0 || (order == 0 && tid(probe) < tid)) {
                low = probe + 1;
                probe += step;
            } else {
                high = probe;
                probe -= step;
            }
        }
        return low;
    }

    /** Reads the cache lines around which a search will begin, so that their misses overlap. It needs no latch. */
    long prefetch(IndexTuple key) {
        int middle = Math.max(PREFETCHED_SLOTS, Math.min(guess(key), SIZE / SLOT_BYTES - PREFETCHED_SLOTS - 1));
        long sum = 0;
        for (int slot = middle - PREFETCHED_SLOTS; slot <= middle + PREFETCHED_SLOTS; slot += SLOTS_PER_CACHE_LINE) {
            sum += head(slot);
        }
        return sum;
    }

    /** Negative if the slot's key comes before this one. */
    int compareKey(int slot, IndexTuple key) {
        long head = head(slot);
        if (head != key.head) {
            return head + Long.MIN_VALUE < key.head + Long.MIN_VALUE ? -1 : 1;
        }
        int length = keyLength(slot);
        int shared = Math.min(length, key.length) - HEAD_BYTES;
        for (int i = 0; i < shared; i++) {
            int order = Byte.compareUnsigned(bytes.getByte(tailOffset(slot) + i), key.tail[i]);
            if (order != 0) {
                return order;
            }
        }
        return length - key.length;
    }

    void insert(int slot, IndexTuple entry, int flags, @Nullable IndexPage child) {
        assert hasRoomFor(entry) : "no room for an index entry";
        int at = slot * SLOT_BYTES;
        if (slot < count) {
            bytes.putBytes(at + SLOT_BYTES, bytes, at, (count - slot) * SLOT_BYTES);
        }
        if (entry.length > HEAD_BYTES) {
            tailStart -= tailLength(entry.length);
            bytes.putBytes(tailStart, entry.tail, 0, tailLength(entry.length));
        }
        bytes.putLong(at, entry.head);
        bytes.putLong(at + TID_OFFSET, (long) flags << TID_BITS | entry.tid);
        bytes.putChar(at + TAIL_OFFSET, (char) tailStart);
        bytes.putChar(at + LENGTH_OFFSET, (char) entry.length);
        if (children != null) {
            System.arraycopy(children, slot, children, slot + 1, count - slot);
            children[slot] = child;
        }
        count++;
        noteChange();
    }

    /** Replaces the contents with some slots of another page. */
    void fillFrom(IndexPage source, int from, int to) {
        count = 0;
        tailStart = bytes.capacity();
        appendFrom(source, from, to);
    }

    void appendFrom(IndexPage source, int from, int to) {
        bytes.putBytes(count * SLOT_BYTES, source.bytes, from * SLOT_BYTES, (to - from) * SLOT_BYTES);
        for (int slot = from; slot < to; slot++, count++) {
            int size = tailLength(source.keyLength(slot));
            if (size > 0) {
                tailStart -= size;
                bytes.putBytes(tailStart, source.bytes, source.tailOffset(slot), size);
                bytes.putChar(count * SLOT_BYTES + TAIL_OFFSET, (char) tailStart);
            }
            if (children != null) {
                children[count] = source.child(slot);
            }
        }
        noteChange();
    }

    /** Removes the killed entries, and packs the rest. */
    void removeKilled(IndexPage scratch) {
        scratch.fillFrom(this, 0, count);
        fillFrom(scratch, 0, 0);
        for (int from = 0, slot = 0; slot <= scratch.count; slot++) {
            if (slot == scratch.count || (scratch.flags(slot) & KILLED) != 0) {
                if (slot > from) {
                    appendFrom(scratch, from, slot);
                }
                from = slot + 1;
            }
        }
    }

    boolean hasKilled() {
        for (int slot = 0; slot < count; slot++) {
            if ((flags(slot) & KILLED) != 0) {
                return true;
            }
        }
        return false;
    }

    private void noteChange() {
        changes++;
        int first = firstKeyedSlot();
        if (count > first) {
            firstHead = head(first) >>> 1;
            slotsPerHead = (count - 1 - first) / Math.max(1.0, (double) ((head(count - 1) >>> 1) - firstHead));
        }
    }

    private int guess(IndexTuple key) {
        return firstKeyedSlot() + (int) Math.min(SIZE, ((key.head >>> 1) - firstHead) * slotsPerHead + 0.5);
    }

    private int firstKeyedSlot() {
        return isLeaf() ? 0 : 1;
    }

    private long head(int slot) {
        return bytes.getLong(slot * SLOT_BYTES);
    }

    private int tailOffset(int slot) {
        return bytes.getChar(slot * SLOT_BYTES + TAIL_OFFSET);
    }

    private static int tailLength(int keyLength) {
        return Math.max(0, keyLength - HEAD_BYTES);
    }
}
