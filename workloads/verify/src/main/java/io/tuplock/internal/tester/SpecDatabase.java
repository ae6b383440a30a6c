package io.tuplock.internal.tester;

import java.time.Duration;
import java.util.List;

/** A database, as the tester sees it. */
public interface SpecDatabase {
    /** The connection for a spec's own setup and teardown. Waiting for its locks does not count as being blocked. */
    Connection connectControl();

    Connection connectSession(String name);

    /** What is wrong with the tables, as far as this server can tell. Asked only while no query is running. */
    default List<String> faults() {
        return List.of();
    }

    /** Where a query stands after a wait for it. */
    enum Progress {
        DONE,
        BLOCKED,
        /** Patience ran out. */
        STUCK
    }

    interface Connection {
        /** Sends a simple query, and does not wait. */
        void send(String sql);

        /** Waits for the query to end, through any lock waits. */
        Progress await(Duration patience);

        /** Waits for the query to end, or to queue for a lock behind another session. */
        Progress awaitUnlessBlocked(Duration patience);

        /** Hands over what has arrived since the last call. Results arrive only once the whole query has ended. */
        List<Reply> takeReplies();

        void cancel();
    }
}
