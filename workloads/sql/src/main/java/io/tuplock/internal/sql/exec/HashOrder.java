package io.tuplock.internal.sql.exec;

import io.tuplock.internal.sql.catalog.PartitionHash;
import io.tuplock.internal.sql.type.SqlType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The order in which PostgreSQL's hash tables give their contents, for the types whose hashes tuplock shares. */
final class HashOrder {
    private static final double FILL = 0.9;
    private static final int MIN_JOIN_BUCKETS = 1024;
    private static final int MAX_EXPECTED = 1 << 16;

    /** Open addressing. Each run of slots is sorted by home slot, and a newcomer follows those that share its home. */
    private int[] slots;

    private final int[] hashes;

    private HashOrder(int[] hashes, int expected) {
        this.hashes = hashes;
        this.slots = new int[powerOfTwo(Math.max(2, (int) (Math.min(expected, MAX_EXPECTED) / FILL)))];
    }

    static boolean knows(List<SqlType> types) {
        return types.stream().allMatch(type -> PartitionHash.supports(type) || type.is(SqlType.TID));
    }

    /** The bucket of a hash join's row. Rows that found no match come out bucket by bucket. */
    static int joinBucket(List<SqlType> types, @Nullable Object[] key, int rows) {
        return hash(types, key) & (powerOfTwo(Math.max(MIN_JOIN_BUCKETS, rows)) - 1);
    }

    /** Orders distinct keys, given in the order of their arrival. A full table grows at any lookup, even the last. */
    static List<@Nullable Object[]> ofGroups(
            List<SqlType> types, List<@Nullable Object[]> keys, int expected, boolean lastWasNew) {
        HashOrder table = new HashOrder(
                keys.stream().mapToInt(key -> scramble(hash(types, key))).toArray(), expected);
        for (int i = 0; i < keys.size(); i++) {
            table.growIfFull(i);
            table.insert(i + 1);
        }
        if (!lastWasNew) {
            table.growIfFull(keys.size());
        }
        int[] slots = table.slots;
        int gap = 0;
        while (slots[gap] != 0) {
            gap++;
        }
        List<@Nullable Object[]> ordered = new ArrayList<>();
        for (int i = 0; i < slots.length; i++) {
            int entry = slots[(gap - i) & (slots.length - 1)];
            if (entry != 0) {
                ordered.add(keys.get(entry - 1));
            }
        }
        return ordered;
    }

    private void insert(int entry) {
        int at = home(entry);
        while (slots[at] != 0 && distance(slots[at], at) >= distance(entry, at)) {
            at = after(at);
        }
        for (int moving = entry; moving != 0; at = after(at)) {
            int displaced = slots[at];
            slots[at] = moving;
            moving = displaced;
        }
    }

    private void growIfFull(int entries) {
        if (entries < (int) (slots.length * FILL)) {
            return;
        }
        int[] old = slots;
        int start = 0;
        while (old[start] != 0 && home(old[start]) != start) {
            start++;
        }
        slots = new int[2 * old.length];
        for (int i = 0; i < old.length; i++) {
            int entry = old[(start + i) % old.length];
            if (entry != 0) {
                int at = home(entry);
                while (slots[at] != 0) {
                    at = after(at);
                }
                slots[at] = entry;
            }
        }
    }

    private int home(int entry) {
        return hashes[entry - 1] & (slots.length - 1);
    }

    private int distance(int entry, int at) {
        return (at - home(entry)) & (slots.length - 1);
    }

    private int after(int at) {
        return (at + 1) & (slots.length - 1);
    }

    private static int hash(List<SqlType> types, @Nullable Object[] key) {
        int hash = 0;
        for (int i = 0; i < types.size(); i++) {
            Object value = key[i];
            hash = Integer.rotateLeft(hash, 1) ^ (value == null ? 0 : PartitionHash.unseeded(types.get(i), value));
        }
        return hash;
    }

    /** The last step of Austin Appleby's public-domain MurmurHash3. */
    private static int scramble(int hash) {
        int mixed = (hash ^ hash >>> 16) * 0x85EBCA6B;
        mixed = (mixed ^ mixed >>> 13) * 0xC2B2AE35;
        return mixed ^ mixed >>> 16;
    }

    private static int powerOfTwo(int atLeast) {
        return Integer.highestOneBit(atLeast - 1) << 1;
    }
}
