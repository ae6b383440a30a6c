package io.tuplock.internal.sql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import io.tuplock.internal.backend.Engine;
import io.tuplock.internal.sql.client.ResultColumn;
import io.tuplock.internal.sql.client.ResultSink;
import io.tuplock.internal.sql.client.SqlSession;
import io.tuplock.internal.testkit.Choices;
import io.tuplock.internal.testkit.Expect;
import io.tuplock.internal.testkit.Seeds;
import io.tuplock.internal.threads.ThreadsRuntime;
import io.tuplock.model.TuplockException;
import io.tuplock.variant.Variants;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.provider.MethodSource;

/** A query on each line: parsed, planned and run in a fresh database, whose heap must stay sound. */
class SqlFuzzTest {
    /** A query may rightly take for ever, but must then stop when it is told to. */
    private static final long PATIENCE_MILLIS = 5000;

    private static final int LINES_PER_SEED = 4;

    @AutoClose("shutdownNow")
    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();

    /** A few lines of a test script at a time, after the tables that they mention. */
    static Stream<byte[]> seeds() {
        List<String> seeds = new ArrayList<>();
        for (String script : Seeds.files("workloads/sql/src/test/resources", "*.sql")) {
            List<String> lines = script.lines()
                    .filter(line -> !line.isBlank() && !line.startsWith("--"))
                    .toList();
            for (int from = 0; from < lines.size(); from += LINES_PER_SEED) {
                String own = String.join("\n", lines.subList(from, Math.min(lines.size(), from + LINES_PER_SEED)));
                seeds.add(tablesOf(own, lines.subList(0, from)) + own);
            }
        }
        Stream<String> literals = Seeds.lines("workloads/sql/src/test/resources", "values.txt", "#")
                .map(line -> line.split("\\|", -1))
                .map(cells -> "select '" + cells[1] + "'::" + cells[0]);
        return Seeds.forThisRun(Seeds.of(Stream.concat(seeds.stream(), literals)));
    }

    private static String tablesOf(String queries, List<String> earlier) {
        StringBuilder tables = new StringBuilder();
        for (String word : Stream.of(queries.split("\\W+")).distinct().toList()) {
            for (String start : List.of("create table ", "insert into ")) {
                earlier.stream()
                        .filter(line -> line.startsWith(start + word + " "))
                        .findFirst()
                        .ifPresent(line -> tables.append(line).append('\n'));
            }
        }
        return tables.toString();
    }

    @MethodSource("seeds")
    @FuzzTest
    void anyInput(byte[] input) {
        // No reader lets a zero byte through.
        runAll(new String(input, UTF_8).replace('\0', ' ').lines().toList(), input);
    }

    static Stream<byte[]> decisions() {
        return LongStream.range(0, 20).mapToObj(Choices::bytesOf);
    }

    @MethodSource("decisions")
    @FuzzTest
    void generatedStatements(byte[] input) {
        runAll(Statements.from(input), input);
    }

    @Test
    void mostGeneratedStatementsRun() {
        List<Integer> successes = decisions()
                .limit(10)
                .map(input -> runAll(Statements.from(input), input))
                .toList();
        // Eight of each twenty make the tables.
        assertThat(successes.stream().mapToInt(count -> count - 8).sum()).isGreaterThan(60);
    }

    /** Counts those that succeed. */
    private int runAll(List<String> statements, byte[] input) {
        int succeeded = 0;
        ThreadsRuntime runtime = new ThreadsRuntime(1);
        try (Engine engine = new Engine(runtime, Variants.create("master"))) {
            try (SqlSession session = new SqlDatabase(engine).connect(runtime.newProc("session"))) {
                Future<?> stop = timer.schedule(session.backend()::terminate, PATIENCE_MILLIS, TimeUnit.MILLISECONDS);
                for (String sql : statements) {
                    succeeded += run(session, sql, input) ? 1 : 0;
                }
                stop.cancel(false);
            }
            List<String> faults = engine.faults();
            if (!faults.isEmpty()) {
                throw new AssertionError("the heap is damaged: " + faults);
            }
        }
        return succeeded;
    }

    private static boolean run(SqlSession session, String sql, byte[] input) {
        try {
            session.query(sql, new Printer());
            return true;
        } catch (TuplockException e) {
            Expect.clear(e.sqlState(), e.getMessage() + " in: " + sql, input);
            return false;
        }
    }

    /** Makes the text of each value, and keeps none. */
    private static final class Printer implements ResultSink {
        private List<ResultColumn> columns = List.of();

        @Override
        public void columns(List<ResultColumn> columns) {
            this.columns = columns;
        }

        @Override
        public void row(@Nullable Object[] values) {
            for (int i = 0; i < columns.size(); i++) {
                Object value = values[i];
                if (value != null) {
                    columns.get(i).type().format(value);
                }
            }
        }
    }
}
