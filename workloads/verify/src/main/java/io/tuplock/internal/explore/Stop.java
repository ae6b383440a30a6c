package io.tuplock.internal.explore;

import io.tuplock.internal.runtime.LatchKind;
import java.util.Locale;

/** What a backend is about to do. The object is named by {@code key}, and for people by {@code what}. */
public record Stop(Kind kind, long key, String what) {
    static final Stop STATEMENT = new Stop(Kind.STATEMENT, -1, "its next statement");

    enum Kind {
        STATEMENT,
        SHARED_LATCH,
        EXCLUSIVE_LATCH,
        /** An access that never waits. */
        TOUCH,
        /** The return from a park. */
        WAKE_UP
    }

    /** Objects of one {@code family} are told apart by ids of up to 56 bits. */
    static long key(int family, long id) {
        return (long) family << 56 ^ id;
    }

    boolean waitsForLatch() {
        return kind == Kind.SHARED_LATCH || kind == Kind.EXCLUSIVE_LATCH;
    }

    /** Such as {@code taking the page lock, exclusive}. */
    @Override
    public String toString() {
        String object = what.toLowerCase(Locale.ROOT).replace('_', ' ');
        return switch (kind) {
            case STATEMENT, WAKE_UP -> what;
            case SHARED_LATCH -> "taking the " + object + " lock, shared";
            case EXCLUSIVE_LATCH -> "taking the " + object + " lock, exclusive";
            case TOUCH -> "touching the " + object;
        };
    }

    /** The deadlock check begins by taking the lock table's partitions. */
    public boolean mayCheckForDeadlock() {
        return kind == Kind.EXCLUSIVE_LATCH && what.equals(LatchKind.LOCK_PARTITION.name());
    }

    /** Whatever the backend last saw on the page may have changed by the time it has the lock. */
    boolean locksPageToWrite() {
        return kind == Kind.EXCLUSIVE_LATCH && what.equals(LatchKind.PAGE.name());
    }

    public boolean isWakeUp() {
        return kind == Kind.WAKE_UP;
    }

    public boolean isStatement() {
        return kind == Kind.STATEMENT;
    }
}
