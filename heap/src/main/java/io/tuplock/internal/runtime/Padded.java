package io.tuplock.internal.runtime;

/**
 * Keeps the fields of a subclass off the cache line of the object before it. For fields that every core writes, which
 * would otherwise take that line away from its readers. A further subclass with unused longs does the same at the rear.
 */
@SuppressWarnings("unused")
public abstract class Padded {
    /** Fills the gap after the object's header, into which the JVM would move a field of the subclass. */
    private int gap;

    private long p1, p2, p3, p4, p5, p6;
}
