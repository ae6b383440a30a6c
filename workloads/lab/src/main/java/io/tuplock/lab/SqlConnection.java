package io.tuplock.lab;

import io.tuplock.Session;
import io.tuplock.internal.access.Internals;
import io.tuplock.internal.sql.client.ResultSink;
import io.tuplock.internal.sql.client.SqlSession;
import io.tuplock.model.Counters;
import org.jspecify.annotations.Nullable;

/**
 * One session of a {@link SqlEngine}. A statement that waits for a lock blocks its thread.
 *
 * <p>It serves one thread at a time. A call that overlaps another, or comes after {@link #close}, throws {@link
 * IllegalStateException}. Any thread may call {@link #cancel}, {@link #isWaiting}, {@link #counters} and {@link #close}.
 */
public final class SqlConnection implements SqlClient, AutoCloseable {
    /** The same backend's other face, which guards it against overlapping calls and a close. */
    final Session session;

    private final Queries queries;

    SqlConnection(Session session, SqlSession sql) {
        this.session = session;
        queries = new Queries((text, exchange) -> Internals.exclusively(session, () -> {
            sql.forgetCancel();
            exchange.run(sql, ResultSink.DISCARD);
        }));
    }

    @Override
    public QueryResult execute(String sql, @Nullable Object... args) {
        return queries.execute(sql, args);
    }

    @Override
    public SqlStatement prepare(String sql) {
        return queries.prepare(sql);
    }

    public String name() {
        return session.name();
    }

    /** Makes the running statement, if any, fail with 57014. */
    public void cancel() {
        session.cancel();
    }

    /** Whether the session is queued for a lock. */
    public boolean isWaiting() {
        return session.isWaiting();
    }

    /** This session's counts so far. They are exact between its calls. */
    public Counters counters() {
        return session.counters();
    }

    /** Rolls back and releases every lock. A statement that is running on another thread ends with 57P01. */
    @Override
    public void close() {
        session.close();
    }

    @Override
    public String toString() {
        return name();
    }
}
