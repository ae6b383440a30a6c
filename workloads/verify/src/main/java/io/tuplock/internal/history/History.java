package io.tuplock.internal.history;

import java.util.ArrayList;
import java.util.List;

/**
 * What the clients of one run saw. Make the clients first; each may then record from a thread of its own.
 *
 * <p>A row is named by a number that stays with it through every update, and a version by a number that no other
 * write gives the same row, not even one that rolls back. Rows that exist before the run are at {@link #INITIAL}.
 */
public final class History {
    public static final long INITIAL = 0;

    private final List<Recorder> clients = new ArrayList<>();

    public Recorder client(String name) {
        Recorder client = new Recorder(name);
        clients.add(client);
        return client;
    }

    /** The number of transactions begun. */
    public long transactions() {
        return clients.stream()
                .mapToLong(client -> client.transactions().size())
                .sum();
    }

    /**
     * The anomalies in this history, the first few of each kind; none if it is legal. Call it when all clients have
     * stopped. A transaction that is still open counts as rolled back.
     */
    public List<Anomaly> check() {
        return new HistoryChecker(clients).check();
    }
}
