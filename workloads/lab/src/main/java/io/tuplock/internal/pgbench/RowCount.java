package io.tuplock.internal.pgbench;

import io.tuplock.internal.sql.client.Command;
import io.tuplock.internal.sql.client.ResultSink;

/** Counts the rows of one command, in the tries that succeed. */
final class RowCount implements ResultSink {
    private long ofThisTry;
    private long total;

    @Override
    public void complete(Command command, long rows) {
        add(rows);
    }

    void add(long rows) {
        ofThisTry += rows;
    }

    void endTry(boolean succeeded) {
        total += succeeded ? ofThisTry : 0;
        ofThisTry = 0;
    }

    long total() {
        return total;
    }
}
