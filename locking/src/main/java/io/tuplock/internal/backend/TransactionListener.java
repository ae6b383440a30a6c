package io.tuplock.internal.backend;

/** Hears of the end of each (sub)transaction: after its outcome is recorded, and before its locks are released. */
@FunctionalInterface
public interface TransactionListener {
    /** This nesting level has ended, and every deeper one with it. Level 0 is the top transaction. */
    void ended(int level, boolean committed);
}
