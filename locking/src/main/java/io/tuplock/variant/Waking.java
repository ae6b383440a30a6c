package io.tuplock.variant;

/** The policy that decides when a backend is woken that has been granted a heavyweight lock. */
@FunctionalInterface
public interface Waking {
    /** At once, while the waker still holds the latch of the lock's partition. */
    Waking POSTGRES = (granted, waker) -> false;

    /**
     * Whether the waker is first to release that latch. It runs under the latch, so it must be short.
     *
     * @param waker the state, counters and clock of the backend that grants. Its locks may not be used
     */
    boolean isDeferred(LockRequest granted, VariantRuntime waker);
}
