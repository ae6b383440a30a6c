package io.tuplock.internal.jmh.bank;

/** A store of tellers, numbered from 1, whose balances start at 0. */
public interface Bank {
    /** One thread's connection. */
    interface Client {
        /** Adds to a balance, and commits. */
        void add(int tid, int delta) throws Exception;
    }

    Client connect() throws Exception;

    /** Does now the Java work that the store otherwise does in the background, if there is any. */
    default void maintain() {}

    /** Called when no client is running. */
    long totalBalance() throws Exception;

    void close() throws Exception;

    /** Throws, and so leaves the benchmark without a figure, unless the balances add up to what was sent. */
    default void checkAndClose(long sent) throws Exception {
        long stored = totalBalance();
        close();
        if (stored != sent) {
            throw new IllegalStateException("the balances add up to " + stored + ", but the deltas to " + sent);
        }
    }
}
