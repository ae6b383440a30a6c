package io.tuplock.variant;

/** Each wake is a system call, and the first thing that a woken waiter needs is the latch that its waker holds. */
final class WakeAfterRelease implements Variant {
    @Override
    public String name() {
        return "wake-after-release";
    }

    @Override
    public String description() {
        return "waiters are woken only after the lock table's latch is released";
    }

    @Override
    public Policies policies(Parameters given) {
        return Policies.postgres().withWaking((granted, waker) -> true);
    }
}
