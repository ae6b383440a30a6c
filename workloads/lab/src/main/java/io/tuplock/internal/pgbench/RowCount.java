package io.tuplock.internal.pgbench;

import io.tuplock.internal.sql.client.Command;
import io.tuplock.internal.sql.client.ResultSink;

/** Counts the rows of one command, in the tries that succeed. */
final class RowCount implements ResultSink {
    private long ofThisTry;
    private long total;
    private long executionsOfThisTry;
    private long executions;

    @Override
    public void complete(Command command, long rows) {
        add(rows);
    }

    void add(long rows) {
        ofThisTry += rows;
        executionsOfThisTry++;
    }

    void endTry(boolean succeeded) {
        total += succeeded ? ofThisTry : 0;
        ofThisTry = 0;
        executions += succeeded ? executionsOfThisTry : 0;
        executionsOfThisTry = 0;
    }

    long executions() {
        return executions;
    }

    long total() {
        return total;
    }
}
