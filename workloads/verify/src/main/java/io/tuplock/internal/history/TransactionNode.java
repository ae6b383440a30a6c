package io.tuplock.internal.history;

import io.tuplock.model.Isolation;

/** One client's nth transaction, and its node in the graph. */
final class TransactionNode {
    final String client;
    final int number;
    final Isolation isolation;
    boolean committed;

    /** Its place among all transactions. One client's are numbered consecutively. */
    int node;

    TransactionNode(String client, int number, Isolation isolation) {
        this.client = client;
        this.number = number;
        this.isolation = isolation;
    }

    @Override
    public String toString() {
        return client + "#" + number;
    }
}
