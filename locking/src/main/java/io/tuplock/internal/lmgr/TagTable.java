package io.tuplock.internal.lmgr;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A hash table by lock tag that reuses its entries, so that locking allocates nothing. Not thread-safe. */
final class TagTable<T extends Tagged<T>> {
    private final Supplier<T> factory;
    private List<@Nullable T> buckets = emptyBuckets(8);
    private @Nullable T free;
    private int size;

    TagTable(Supplier<T> factory) {
        this.factory = factory;
    }

    @Nullable
    T find(LockKind kind, int space, long key, int hash) {
        T entry = buckets.get(bucketOf(hash));
        while (entry != null && (entry.key != key || entry.space != space || entry.kind != kind)) {
            entry = entry.next;
        }
        return entry;
    }

    boolean isEmpty() {
        return size == 0;
    }

    T findOrAdd(LockKind kind, int space, long key, int hash) {
        T entry = find(kind, space, key, hash);
        if (entry != null) {
            return entry;
        }
        if (++size > buckets.size()) {
            List<T> entries = entries();
            buckets = emptyBuckets(4 * buckets.size());
            entries.forEach(this::link);
        }
        entry = free == null ? factory.get() : free;
        free = entry.next;
        entry.kind = kind;
        entry.space = space;
        entry.key = key;
        entry.hash = hash;
        link(entry);
        return entry;
    }

    /** The entry must be as good as new, since it will be handed out again. */
    void remove(T entry) {
        T before = buckets.get(bucketOf(entry.hash));
        if (before == entry) {
            buckets.set(bucketOf(entry.hash), entry.next);
        } else {
            for (; before != null; before = before.next) {
                if (before.next == entry) {
                    before.next = entry.next;
                    break;
                }
            }
        }
        entry.next = free;
        free = entry;
        size--;
    }

    List<T> entries() {
        List<T> entries = new ArrayList<>();
        for (T head : buckets) {
            for (T entry = head; entry != null; entry = entry.next) {
                entries.add(entry);
            }
        }
        return entries;
    }

    private void link(T entry) {
        entry.next = buckets.set(bucketOf(entry.hash), entry);
    }

    private int bucketOf(int hash) {
        return hash & (buckets.size() - 1);
    }

    private static <T> List<@Nullable T> emptyBuckets(int count) {
        return new ArrayList<>(Collections.nCopies(count, null));
    }
}
