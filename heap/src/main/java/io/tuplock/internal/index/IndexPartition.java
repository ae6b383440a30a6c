package io.tuplock.internal.index;

import io.tuplock.internal.memory.OffHeap;
import io.tuplock.internal.memory.PageBuffer;
import io.tuplock.internal.runtime.Latch;
import io.tuplock.internal.runtime.Proc;
import java.util.function.LongConsumer;
import java.util.function.LongPredicate;
import org.agrona.concurrent.UnsafeBuffer;

/**
 * One latch's share of an index: a chained hash table in one off-heap block. Every method needs the latch, exclusive if
 * it writes. Slot n holds both the head of bucket n and entry n; links are slot numbers plus 1, so that 0 ends a chain.
 *
 * <pre>
 * 0             4      8      12
 * | bucket head | hash | next | tid |
 * </pre>
 */
public final class IndexPartition {
    static final int SLOT_BYTES = 20;

    private static final int HASH_OFFSET = 4;
    private static final int NEXT_OFFSET = 8;
    private static final int TID_OFFSET = 12;
    private static final int INITIAL_CAPACITY = 8;

    private final OffHeap memory;
    private final Latch latch;
    private UnsafeBuffer slots = new PageBuffer(0);
    private int capacity;
    private int used;
    private int freeList;
    private int vacuumCycle;

    IndexPartition(OffHeap memory, Latch latch) {
        this.memory = memory;
        this.latch = latch;
    }

    public Latch latch() {
        return latch;
    }

    /** Changes whenever vacuum passes, after which a TID seen here earlier may name another row. */
    public int vacuumCycle() {
        return vacuumCycle;
    }

    /** Lists the entries with this hash in TID order, which is how a B-tree keeps equal keys. */
    public void find(int hash, TidList into) {
        into.clear();
        for (int link = capacity == 0 ? 0 : slots.getInt(bucketOf(hash)); link != 0; link = next(link)) {
            if (slots.getInt(entry(link) + HASH_OFFSET) == hash) {
                into.add(tid(link));
            }
        }
        into.sort();
    }

    public void add(Proc proc, int hash, long tid) {
        if (freeList == 0 && used == capacity) {
            grow(proc);
        }
        int link = freeList;
        if (link == 0) {
            link = ++used;
        } else {
            freeList = next(link);
        }
        link(link, hash, tid);
    }

    /** Removes the entries of one hash that point at these TIDs, which are in order. */
    public void remove(int hash, TidList tids) {
        int referrer = bucketOf(hash);
        for (int link = slots.getInt(referrer); link != 0; link = slots.getInt(referrer)) {
            if (slots.getInt(entry(link) + HASH_OFFSET) == hash && tids.contains(tid(link))) {
                unlink(referrer, link);
            } else {
                referrer = entry(link) + NEXT_OFFSET;
            }
        }
    }

    /** Visits every entry, and removes those that {@code isDead} accepts. */
    void removeIf(LongPredicate isDead) {
        vacuumCycle++;
        for (int bucket = 0; bucket < capacity; bucket++) {
            int referrer = bucket * SLOT_BYTES;
            for (int link = slots.getInt(referrer); link != 0; link = slots.getInt(referrer)) {
                if (isDead.test(tid(link))) {
                    unlink(referrer, link);
                } else {
                    referrer = entry(link) + NEXT_OFFSET;
                }
            }
        }
    }

    void forEach(LongConsumer visitor) {
        for (int bucket = 0; bucket < capacity; bucket++) {
            for (int link = slots.getInt(bucket * SLOT_BYTES); link != 0; link = next(link)) {
                visitor.accept(tid(link));
            }
        }
    }

    void free(Proc proc) {
        memory.free(proc, slots);
        capacity = 0;
        used = 0;
        freeList = 0;
    }

    private void grow(Proc proc) {
        UnsafeBuffer old = slots;
        int larger = Math.max(INITIAL_CAPACITY, 2 * capacity);
        slots = memory.allocate(proc, (long) larger * SLOT_BYTES);
        capacity = larger;
        for (int link = 1; link <= used; link++) {
            link(link, old.getInt(entry(link) + HASH_OFFSET), old.getLong(entry(link) + TID_OFFSET));
        }
        if (used > 0) {
            memory.free(proc, old);
        }
    }

    private void link(int link, int hash, long tid) {
        slots.putInt(entry(link) + HASH_OFFSET, hash);
        slots.putLong(entry(link) + TID_OFFSET, tid);
        slots.putInt(entry(link) + NEXT_OFFSET, slots.getInt(bucketOf(hash)));
        slots.putInt(bucketOf(hash), link);
    }

    private void unlink(int referrer, int link) {
        slots.putInt(referrer, next(link));
        slots.putInt(entry(link) + NEXT_OFFSET, freeList);
        freeList = link;
    }

    private int bucketOf(int hash) {
        return (hash & (capacity - 1)) * SLOT_BYTES;
    }

    private int next(int link) {
        return slots.getInt(entry(link) + NEXT_OFFSET);
    }

    private long tid(int link) {
        return slots.getLong(entry(link) + TID_OFFSET);
    }

    private static int entry(int link) {
        return (link - 1) * SLOT_BYTES;
    }
}
