package io.tuplock.internal.sql.session;

import io.tuplock.internal.sql.client.Command;
import io.tuplock.internal.sql.client.Notice;
import io.tuplock.internal.sql.client.ResultColumn;
import io.tuplock.internal.sql.client.ResultSink;
import io.tuplock.internal.sql.exec.HeldRows;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** Hears a statement that must run to its end. It passes on the rows that were asked for, and keeps the others. */
final class PortalStore implements ResultSink {
    private final ResultSink first;
    private final long wanted;
    private final Runnable begun;
    private final Queue<@Nullable Object[]> rows = new ArrayDeque<>();
    private long sent;
    private Command command = Command.SELECT;

    /** @param begun runs once the statement has its snapshot */
    PortalStore(ResultSink first, long wanted, Runnable begun) {
        this.begun = begun;
        this.first = first;
        this.wanted = wanted;
    }

    @Override
    public void columns(List<ResultColumn> columns) {
        begun.run();
    }

    @Override
    public void row(@Nullable Object[] values) {
        if (sent < wanted) {
            sent++;
            first.row(values);
        } else {
            rows.add(values.clone());
            HeldRows.check(rows.size());
        }
    }

    @Override
    public void complete(Command command, long count) {
        this.command = command;
    }

    @Override
    public void notice(Notice notice) {
        first.notice(notice);
    }

    Command command() {
        return command;
    }

    long sentAtOnce() {
        return sent;
    }

    long send(long maxRows, ResultSink sink) {
        long count = Math.min(maxRows, rows.size());
        for (long i = 0; i < count; i++) {
            sink.row(rows.remove());
        }
        return count;
    }
}
