package io.tuplock.internal.server;

import io.tuplock.internal.error.ErrorFields;
import io.tuplock.internal.sql.client.Command;
import io.tuplock.internal.sql.client.Errors;
import io.tuplock.internal.sql.client.Notice;
import io.tuplock.internal.sql.client.PreparedSql;
import io.tuplock.internal.sql.client.ResultSink;
import io.tuplock.internal.sql.client.SqlSession;
import io.tuplock.internal.sql.type.ByteSink;
import io.tuplock.internal.wire.MessageWriter;
import io.tuplock.model.SqlState;
import io.tuplock.model.TuplockException;
import java.util.ArrayDeque;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * A statement with its parameters' values.
 *
 * <p>The executor cannot pause. Where Execute limits the rows, the statement therefore runs to its end, and the portal
 * keeps its rows for later. PostgreSQL does the same for RETURNING, but not for SELECT.
 */
final class Portal {
    private static final int MAX_HELD_MEGABYTES = 128;
    private static final int BYTES_AROUND_A_ROW = 24;

    private final PreparedSql statement;
    private final @Nullable Object[] values;
    private final RowFormat format;
    private boolean started;
    private @Nullable HeldRows held;

    Portal(PreparedSql statement, @Nullable Object[] values, RowFormat format) {
        this.statement = statement;
        this.values = values;
        this.format = format;
    }

    boolean hasStarted() {
        return started;
    }

    RowFormat format() {
        return format;
    }

    /** Sends up to {@code maxRows} rows, or all if that is not positive. */
    void execute(int maxRows, SqlSession session, Replies replies, MessageWriter out) {
        replies.expect(format);
        if (!started) {
            started = true;
            if (maxRows <= 0 || format == RowFormat.NONE) {
                session.execute(statement, values, replies);
                replies.finish();
                return;
            }
            held = new HeldRows(replies);
            session.execute(statement, values, held);
            if (held.rows.size() > maxRows && statement.locksRows()) {
                replies.notice(Notice.warning(
                        Errors.WARNING,
                        "tuplock has locked all " + held.rows.size() + " rows, not only those fetched"));
            }
        }
        if (held != null) {
            held.send(maxRows <= 0 ? Integer.MAX_VALUE : maxRows, out);
        } else if (format != RowFormat.NONE) {
            replies.complete(Command.SELECT, 0);
        } else {
            throw new TuplockException(SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE, "portal cannot be run again");
        }
    }

    private static final class HeldRows implements ResultSink {
        private final Replies replies;
        private final Queue<byte[]> rows = new ArrayDeque<>();
        private final ByteSink row = new ByteSink(256);
        private long bytes;
        private Command command = Command.SELECT;

        HeldRows(Replies replies) {
            this.replies = replies;
        }

        @Override
        public void row(@Nullable Object[] values) {
            row.truncate(0);
            replies.encode(values, row);
            bytes += row.size() + BYTES_AROUND_A_ROW;
            if (bytes > MAX_HELD_MEGABYTES << 20) {
                throw ErrorFields.withHint(
                        new TuplockException(
                                SqlState.PROGRAM_LIMIT_EXCEEDED,
                                "a result fetched in parts exceeds the limit of " + MAX_HELD_MEGABYTES + " MB"),
                        "Fetch it whole, or use COPY.");
            }
            rows.add(row.toByteArray());
        }

        @Override
        public void complete(Command command, long count) {
            this.command = command;
        }

        @Override
        public void notice(Notice notice) {
            replies.notice(notice);
        }

        void send(int maxRows, MessageWriter out) {
            int count = Math.min(maxRows, rows.size());
            for (int i = 0; i < count; i++) {
                out.begin('D').put(rows.remove());
                out.end();
            }
            if (count == maxRows) {
                out.send('s');
            } else {
                replies.complete(command, count);
            }
        }
    }
}
