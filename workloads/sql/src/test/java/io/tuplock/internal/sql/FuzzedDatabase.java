package io.tuplock.internal.sql;

import io.tuplock.internal.backend.Engine;
import io.tuplock.internal.sql.client.ResultColumn;
import io.tuplock.internal.sql.client.ResultSink;
import io.tuplock.internal.sql.client.SqlSession;
import io.tuplock.internal.testkit.Expect;
import io.tuplock.internal.threads.ThreadsRuntime;
import io.tuplock.model.TuplockException;
import io.tuplock.variant.Variants;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** A database with one session, in which every error must be one for users, and whose heap must stay sound. */
final class FuzzedDatabase implements AutoCloseable {
    private static final int MOST_ROWS_KEPT = 10_000;

    private final ThreadsRuntime runtime = new ThreadsRuntime(1, Duration.ZERO);
    private final Engine engine = new Engine(runtime, Variants.create("master"));
    final SqlSession session = new SqlDatabase(engine).connect(runtime.newProc("session"));

    FuzzedDatabase(List<String> setUp) {
        setUp.forEach(this::must);
    }

    void must(String sql) {
        session.query(sql, ResultSink.DISCARD);
    }

    /** The rows as sorted text, or nothing after an error. */
    Optional<List<String>> run(String sql, byte[] input) {
        Printer printer = new Printer();
        try {
            session.query(sql, printer);
            return Optional.of(printer.rows.stream().sorted().toList());
        } catch (TuplockException e) {
            Expect.clear(e.sqlState(), e.getMessage() + " in: " + sql, input);
            return Optional.empty();
        } catch (RuntimeException e) {
            throw new AssertionError(e + " in: " + sql, e);
        }
    }

    private void checkHeap() {
        List<String> faults = engine.faults();
        if (!faults.isEmpty()) {
            throw new AssertionError("the heap is damaged: " + faults);
        }
    }

    @Override
    public void close() {
        try (engine) {
            session.close();
            checkHeap();
        }
    }

    private static final class Printer implements ResultSink {
        private final List<String> rows = new ArrayList<>();
        private List<ResultColumn> columns = List.of();

        @Override
        public void columns(List<ResultColumn> columns) {
            this.columns = columns;
        }

        @Override
        public void row(@Nullable Object[] values) {
            StringJoiner row = new StringJoiner("|");
            for (int i = 0; i < columns.size(); i++) {
                Object value = values[i];
                row.add(value == null ? "NULL" : columns.get(i).type().format(value));
            }
            if (rows.size() < MOST_ROWS_KEPT && row.length() < 100) {
                rows.add(row.toString());
            }
        }
    }
}
