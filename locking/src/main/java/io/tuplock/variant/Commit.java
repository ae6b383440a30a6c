package io.tuplock.variant;

/**
 * The policy that decides whether a transaction's locks go before or after the log is flushed, and what it must wait
 * for. It is called for every commit, even of a transaction that only read, and the client is told when it returns.
 *
 * <p>By then the log must hold both {@link Steps#ownRecord} and {@link Steps#latestSeen}. The engine checks that at
 * every commit, and throws if it does not.
 */
@FunctionalInterface
public interface Commit {
    /**
     * Rows stay locked through the flush. If all commits go this way, nobody sees one early, and no reader waits. Beside
     * commits that release early, it also waits for those that it saw.
     */
    Commit POSTGRES = steps -> {
        steps.flush(Math.max(steps.ownRecord(), steps.latestSeen()));
        steps.release();
    };

    /** Orders the steps of one commit. */
    void commit(Steps steps);

    /**
     * One commit, whose record is in the log's buffers. It is valid only during the call. A position stands for a record
     * and all before it, so the greater of two stands for both, and 0 for none.
     */
    interface Steps {
        /** This backend's state, counters, clock and transaction. Its locks may not be used. */
        VariantRuntime runtime();

        /** The position of the commit record, or 0 if the transaction logged nothing or synchronous_commit is off. */
        long ownRecord();

        /**
         * The position that the commits which this transaction saw still needed when it saw them, or 0. Those are the
         * ones that released before they flushed and had written a version that it looked at, and what they saw in turn.
         */
        long latestSeen();

        /** The position of the last record that anyone has inserted. */
        long endOfLog();

        /**
         * Waits until the log holds a position, in a flush that others may share. It cannot be cancelled.
         *
         * @throws IllegalArgumentException if the position is past {@link #endOfLog}
         */
        void flush(long position);

        /**
         * Makes the transaction's changes visible, and releases its locks. Only the first call does anything. If the
         * policy makes none, the engine does so afterwards.
         */
        void release();
    }
}
