package io.tuplock;

import org.jspecify.annotations.Nullable;

/**
 * Says whether a session's flyweights may be used: only by the thread that is running its statement. That thread keeps
 * the database's memory from being freed, so a flyweight that escapes can throw, but never read freed memory.
 */
final class Lease {
    /** Plain, because the only stale value that could mislead a thread is itself, which it has overwritten. */
    private @Nullable Thread holder;

    void take() {
        holder = Thread.currentThread();
    }

    void giveUp() {
        holder = null;
    }

    void check() {
        if (holder != Thread.currentThread()) {
            throw new IllegalStateException("a row may be used only inside the lambda that it was passed to");
        }
    }
}
