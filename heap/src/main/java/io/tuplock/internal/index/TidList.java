package io.tuplock.internal.index;

import java.util.Arrays;

/** A reusable list of TIDs. */
public final class TidList {
    private long[] tids = new long[8];
    private int size;

    public int size() {
        return size;
    }

    public long get(int index) {
        return tids[index];
    }

    public void add(long tid) {
        if (size == tids.length) {
            tids = Arrays.copyOf(tids, 2 * size);
        }
        tids[size++] = tid;
    }

    public void clear() {
        size = 0;
    }

    public void sort() {
        if (size > 1) {
            Arrays.sort(tids, 0, size);
        }
    }

    /** The list must be in order. */
    public boolean contains(long tid) {
        return Arrays.binarySearch(tids, 0, size, tid) >= 0;
    }
}
