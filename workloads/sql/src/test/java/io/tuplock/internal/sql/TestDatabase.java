package io.tuplock.internal.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.tuplock.internal.backend.Engine;
import io.tuplock.internal.runtime.Proc;
import io.tuplock.internal.sql.client.CollectedResults;
import io.tuplock.internal.sql.client.PreparedSql;
import io.tuplock.internal.sql.client.ResultSink;
import io.tuplock.internal.sql.client.SqlSession;
import io.tuplock.internal.threads.ThreadsRuntime;
import io.tuplock.model.TuplockException;
import io.tuplock.variant.Variants;
import java.util.List;
import java.util.function.Consumer;

/** A database on the threads runtime, which checks its heap as it closes. */
final class TestDatabase implements AutoCloseable {
    final ThreadsRuntime runtime = new ThreadsRuntime(1);
    final Engine engine;
    final SqlDatabase sql;

    TestDatabase(String variant) {
        engine = new Engine(runtime, Variants.create(variant));
        sql = new SqlDatabase(engine);
    }

    TestDatabase() {
        this("master");
    }

    SqlSession connect() {
        return sql.connect(runtime.newProc("session"));
    }

    /** Starts a session on a thread of its own. */
    void start(Consumer<SqlSession> body) {
        Proc proc = runtime.newProc("client");
        runtime.start(proc, () -> {
            try (SqlSession session = sql.connect(proc)) {
                body.accept(session);
            }
        });
    }

    static void run(SqlSession session, String sql) {
        session.query(sql, ResultSink.DISCARD);
    }

    /** The rows of a query's last statement, each as text. */
    static List<String> rows(SqlSession session, String sql) {
        CollectedResults collected = new CollectedResults();
        session.query(sql, collected);
        return rows(collected);
    }

    static List<String> rows(SqlSession session, PreparedSql statement, Object... values) {
        CollectedResults collected = new CollectedResults();
        session.execute(statement, values, collected);
        return rows(collected);
    }

    private static List<String> rows(CollectedResults collected) {
        return collected.results().get(collected.results().size() - 1).rows().stream()
                .map(row -> String.join(" ", row))
                .toList();
    }

    static TuplockException failure(SqlSession session, String sql) {
        return catchThrowableOfType(TuplockException.class, () -> run(session, sql));
    }

    @Override
    public void close() {
        assertThat(engine.faults()).isEmpty();
        engine.close();
    }
}
