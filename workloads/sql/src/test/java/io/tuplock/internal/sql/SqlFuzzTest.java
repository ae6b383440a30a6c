package io.tuplock.internal.sql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import io.tuplock.internal.testkit.Choices;
import io.tuplock.internal.testkit.Seeds;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.provider.MethodSource;

/** SQL that is parsed, planned and run. Inputs that leave nothing behind share one database, which spares them its set-up. */
class SqlFuzzTest {
    /** A query may rightly take for ever, but must then stop when it is told to. */
    private static final long PATIENCE_MILLIS = 5000;

    private static final int LINES_PER_SEED = 4;

    private static final int USES_OF_A_DATABASE = 250;

    @AutoClose("shutdownNow")
    private static final ScheduledExecutorService TIMER = Executors.newSingleThreadScheduledExecutor();

    private static @Nullable FuzzedDatabase standing;
    private static int uses;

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
        runInAFreshDatabase(
                List.of(), new String(input, UTF_8).replace('\0', ' ').lines().toList(), input);
    }

    static Stream<byte[]> decisions() {
        return Seeds.decisions(20);
    }

    /** With commits, vacuum and the like, which cannot be undone for the next input. */
    @MethodSource("decisions")
    @FuzzTest
    void generatedSessions(byte[] input) {
        runInAFreshDatabase(Statements.SET_UP, Statements.session(input), input);
    }

    @MethodSource("decisions")
    @FuzzTest
    void generatedStatements(byte[] input) {
        runAndRollBack(input);
    }

    @MethodSource("decisions")
    @FuzzTest
    void generatedExpressions(byte[] input) {
        var unused = standing().run(ValueExpressions.from(input), input);
    }

    @Test
    void muchOfWhatIsGeneratedRuns() {
        List<byte[]> inputs =
                LongStream.range(0, 100).mapToObj(Choices::bytesOf).toList();

        assertThat(inputs.stream().limit(40).filter(this::runAndRollBack)).hasSizeGreaterThan(20);
        assertThat(inputs.stream().flatMap(input -> standing().run(ValueExpressions.from(input), input).stream()))
                .hasSizeGreaterThan(15);
    }

    /** A change, and then a query, which must give the same rows by another plan. Says whether both ran. */
    private boolean runAndRollBack(byte[] input) {
        Statements.Case generated = Statements.rolledBack(input);
        FuzzedDatabase database = standing();
        database.must("BEGIN");
        try {
            Optional<List<String>> rows =
                    database.run(generated.change(), input).flatMap(unused -> database.run(generated.query(), input));
            if (rows.isPresent() && !generated.query().contains(" LIMIT ")) {
                database.must("SET LOCAL " + generated.planSetting() + " = off");
                // Another plan may meet an error that the first one never reached.
                database.run(generated.query(), input)
                        .ifPresent(
                                again -> assertThat(again).as("%s", generated).isEqualTo(rows.get()));
            }
            return rows.isPresent();
        } finally {
            database.must("ROLLBACK");
        }
    }

    /** It is made anew now and then, since what is rolled back leaves dead rows. Closing it checks its heap. */
    private static FuzzedDatabase standing() {
        if (standing == null || ++uses % USES_OF_A_DATABASE == 0) {
            closeStanding();
            standing = new FuzzedDatabase(Statements.SET_UP);
            standing.must("SET statement_timeout = " + PATIENCE_MILLIS);
        }
        return standing;
    }

    @AfterAll
    static void closeStanding() {
        FuzzedDatabase closing = standing;
        standing = null;
        if (closing != null) {
            closing.close();
        }
    }

    private static void runInAFreshDatabase(List<String> setUp, List<String> statements, byte[] input) {
        try (FuzzedDatabase database = new FuzzedDatabase(setUp)) {
            Future<?> stop =
                    TIMER.schedule(database.session.backend()::terminate, PATIENCE_MILLIS, TimeUnit.MILLISECONDS);
            try {
                statements.forEach(sql -> database.run(sql, input));
            } finally {
                stop.cancel(false);
            }
        }
    }
}
