package io.tuplock.internal.sim;

import java.util.Arrays;

/** A few latches. A scan adds and removes some for every page, where an ArrayList's shifting shows in a profile. */
final class LatchSet {
    private SimLatch[] latches = new SimLatch[4];
    private int size;

    void add(SimLatch latch) {
        if (size == latches.length) {
            latches = Arrays.copyOf(latches, 2 * size);
        }
        latches[size++] = latch;
    }

    /** Returns whether it was there. */
    boolean remove(SimLatch latch) {
        for (int i = 0; i < size; i++) {
            if (latches[i] == latch) {
                latches[i] = latches[--size];
                return true;
            }
        }
        return false;
    }

    boolean isEmpty() {
        return size == 0;
    }

    void clear() {
        size = 0;
    }
}
