package io.tuplock.internal.explore;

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

    public boolean isStatement() {
        return kind == Kind.STATEMENT;
    }
}
