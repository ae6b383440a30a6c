package io.tuplock.internal.runtime;

/** How busy an engine is. It is read without a latch, so nothing but speed may depend on it. */
public interface Occupancy {
    /** About how many backends are connected. */
    int backends();

    /** Whether at least so many of them hold a snapshot or an xid. */
    boolean hasInTransaction(int backends);
}
