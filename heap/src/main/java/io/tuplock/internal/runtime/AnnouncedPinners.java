package io.tuplock.internal.runtime;

import java.util.concurrent.atomic.AtomicInteger;

/** A count of pins that tells its runtime of every use. */
final class AnnouncedPinners implements Pinners {
    private final SharedState state;
    private final AtomicInteger count = new AtomicInteger();

    AnnouncedPinners(SharedState state) {
        this.state = state;
    }

    @Override
    public void addPinners(Proc proc, int change) {
        state.beforeWrite(proc);
        count.getAndAdd(change);
    }

    @Override
    public int pinners(Proc proc) {
        state.beforeRead(proc);
        return count.get();
    }

    @Override
    public int peekPinners() {
        return count.get();
    }
}
