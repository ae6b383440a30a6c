package io.tuplock.internal.runtime;

/** How many backends hold a pin on one page. */
public interface Pinners {
    void addPinners(Proc proc, int change);

    int pinners(Proc proc);

    /** The same without telling the runtime, so it may be stale. */
    int peekPinners();
}
