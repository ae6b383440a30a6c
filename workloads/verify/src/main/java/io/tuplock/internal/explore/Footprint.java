package io.tuplock.internal.explore;

import java.util.Arrays;

/** The shared objects that one transition used. An object's key is the same in every run of a scenario. */
final class Footprint {
    private long[] keys = new long[2];
    private Access[] accesses = new Access[2];
    private int size;

    /** One bit for each key, by hash, which settles most comparisons at once. */
    private long filter;

    void add(long key, Access access) {
        int known = indexOf(key);
        if (known >= 0) {
            accesses[known] = accesses[known] == access ? access : Access.WRITE;
            return;
        }
        if (size == keys.length) {
            keys = Arrays.copyOf(keys, 2 * size);
            accesses = Arrays.copyOf(accesses, 2 * size);
        }
        keys[size] = key;
        accesses[size++] = access;
        filter |= 1L << ((key * 0x9E3779B97F4A7C15L) >>> 58);
    }

    boolean has(long key) {
        return indexOf(key) >= 0;
    }

    boolean conflictsWith(Footprint other) {
        for (int i = 0; (filter & other.filter) != 0 && i < size; i++) {
            int theirs = other.indexOf(keys[i]);
            if (theirs >= 0 && accesses[i].conflictsWith(other.accesses[theirs])) {
                return true;
            }
        }
        return false;
    }

    boolean overlaps(Footprint other) {
        for (int i = 0; (filter & other.filter) != 0 && i < size; i++) {
            if (other.has(keys[i])) {
                return true;
            }
        }
        return false;
    }

    private int indexOf(long key) {
        int index = size - 1;
        while (index >= 0 && keys[index] != key) {
            index--;
        }
        return index;
    }
}
