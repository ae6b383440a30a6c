package io.tuplock.internal.cli;

import static io.tuplock.internal.cli.Invocation.tuplock;
import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.tuplock.internal.results.ResultsJson;
import io.tuplock.internal.results.Run;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Scripts through the command line, on the simulator, against a table {@code t} of one row and an empty {@code log}. */
class ScriptsTest {
    private static final String SETUP = """
            CREATE TABLE t (id int PRIMARY KEY, n bigint NOT NULL, note text);
            CREATE TABLE log (a bigint, b bigint);
            INSERT INTO t VALUES (1, 0, 'größe: none');
            """;

    @TempDir
    Path folder;

    @Test
    void aPastedCommandLineRuns() {
        String line =
                "run pgbench -h localhost -p 5432 -U me -n -M prepared -c 2 -j 2 -t 5 --random-seed=7 -s 1 --unlogged-tables -N postgres";
        assertThat(tuplock((line + " --engine sim --warmup 0").split(" ")).output())
                .contains("simple-update", "Index Scan using pgbench_accounts_pkey");
    }

    @Test
    void saysWhichStatementsScan() {
        assertThat(run("UPDATE t SET n = 1 WHERE id = :client_id;\nUPDATE t SET n = 2 WHERE n = 1;")
                        .output())
                .contains("s.sql:1: Index Scan using t_pkey on t", "s.sql:2: Seq Scan on t");
    }

    @Test
    void takesExactlyOneBranchOfEachBlock() {
        run("""
                \\set path 0
                \\if :client_id = 0
                  \\if false
                    \\set path 9
                  \\endif
                  \\set path :path + 10
                \\elif :client_id = 1
                \\elif :client_id < 3
                  \\if 0
                  \\else
                    \\set path 2
                  \\endif
                \\else
                  \\set path 3
                \\endif
                INSERT INTO log VALUES (:client_id, :path);
                """, "-c", "4", "--check", "SELECT b = CASE a WHEN 0 THEN 10 WHEN 1 THEN 0 ELSE a END FROM log")
                .output();
    }

    @ParameterizedTest
    @ValueSource(strings = {"simple", "prepared"})
    void variablesReachSqlAndComeBack(String protocol) {
        run("""
                \\set big CASE WHEN random(0, 1) = 1 THEN 5000000000 ELSE -5 END
                \\set half 0.5
                SELECT n + :big AS sum, n = 0 AS zero, :half * 4.0 AS two FROM t \\gset got_
                SELECT 7 AS seven \\aset
                SELECT 8 AS seven WHERE false \\aset
                \\set ok :got_zero AND :got_sum = :big AND :got_two = 2 AND :seven = 7
                INSERT INTO log SELECT 1, 1 WHERE :ok AND '12:30' <> 'a';
                """, "-M", protocol, "--check", "SELECT count(*) = :transactions FROM log")
                .output();
    }

    @Test
    void underTheSimpleProtocolAVariableMayStandAnywhere() {
        run(
                        "UPDATE :table SET note = 'by :client_id', n = n + 1;",
                        "-D",
                        "table=t",
                        "--check",
                        "SELECT note = 'by 0', n = 5 FROM t")
                .output();
    }

    @Test
    void picksScriptsByWeight() {
        run(
                        "INSERT INTO log VALUES (0);",
                        "-f",
                        write("b.sql", "INSERT INTO log VALUES (1)") + "@3",
                        "-f",
                        write("c.sql", "SELECT 1 / 0") + "@0",
                        "-t",
                        "400",
                        "--check",
                        "SELECT sum(a) BETWEEN 270 AND 330 FROM log")
                .output();
    }

    @Test
    void aRetryDrawsTheSameNumbersAndIsCountedApartFromAFailure() {
        String script = """
                \\set drawn random(1, 1000000000)
                INSERT INTO log VALUES (:drawn);
                BEGIN ISOLATION LEVEL REPEATABLE READ;
                UPDATE t SET n = n + 1;
                COMMIT;
                INSERT INTO log VALUES (-:drawn, 1);
                """;
        String sameAgain = "SELECT count(*) = 0 FROM log WHERE a > 0 AND a NOT IN (SELECT -a FROM log WHERE b = 1)";
        Run retried = figures(script, "-c", "4", "--max-tries", "0", "--check", sameAgain);
        assertThat(retried.transactions()).isEqualTo(20);
        assertThat(retried.failed()).isZero();
        assertThat(retried.retries()).isPositive();

        Run once = figures(script, "-c", "4", "--check", "SELECT n = :transactions FROM t");
        assertThat(once.retries()).isZero();
        assertThat(once.failed()).isPositive().isEqualTo(20 - once.transactions());
        assertThat(once.figures()).containsEntry("serialization_failures", (double) once.failed());
    }

    @ParameterizedTest
    @ValueSource(strings = {"--set=deadlock_timeout=20ms", "--deadlock-timeout=20ms"})
    void aDeadlockCostsTheTimeoutThatWasAskedFor(String option) {
        String script = """
                BEGIN;
                SELECT pg_advisory_xact_lock(:client_id);
                \\sleep 1 ms
                SELECT pg_advisory_xact_lock(1 - :client_id);
                END;
                """;
        Run run = figures(script, "-c", "2", "-t", "1", "--max-tries", "2", option);
        assertThat(run.figures()).containsEntry("deadlocks", 1.0);
        assertThat(run.seconds()).isBetween(0.020, 0.030);
    }

    @Test
    void aStatementCostsTheSameUnderEachProtocol() {
        String script = "BEGIN;\nSELECT n FROM t FOR UPDATE;\nUPDATE t SET n = 1 RETURNING n;\nSELECT * FROM t;\nEND;";
        assertThat(figures(script, "-M", "prepared").timeSplitMicros().get(Run.WORK))
                .isCloseTo(figures(script).timeSplitMicros().get(Run.WORK), within(0.5));
    }

    @Test
    void aPipelineSavesRoundTrips() {
        String statements = "UPDATE t SET n = n + 1;\n".repeat(10);
        Run apart = figures("BEGIN;\n" + statements + "END;", "-M", "prepared");
        Run together = figures(
                "\\startpipeline\n" + statements + "\\endpipeline",
                "-M",
                "prepared",
                "--check",
                "SELECT n = 50 FROM t");
        assertThat(together.latencyMicros().mean())
                .isLessThan(apart.latencyMicros().mean());
    }

    @Test
    void sleepsInVirtualTimeAndReportsEachCommand() {
        assertThat(run("\\sleep :pause s\nSELECT 1;", "-D", "pause=3", "-r").output())
                .containsPattern("sleep :pause s +3,000,0");
    }

    @Test
    void aRateSetsTheThroughputAndABacklogShowsInTheLatency() {
        Run easy = figures("\\sleep 1 ms", "-c", "4", "-t", "200", "-R", "100");
        assertThat(easy.tps()).isBetween(85.0, 115.0);
        assertThat(easy.latencyMicros().p50()).isLessThan(1200);

        Run overloaded = figures("\\sleep 1 ms", "-t", "200", "-R", "100000");
        assertThat(overloaded.latencyMicros().p50()).isGreaterThan(50_000);
    }

    @Test
    void aLatencyLimitCountsTheLateAndSkipsThoseThatCannotBeOnTime() {
        Run late = figures(
                "INSERT INTO log VALUES (1);\nSELECT count(*) AS n FROM log \\gset\n\\sleep :n ms", "-L", "3.9");
        assertThat(late.figures()).containsEntry(Run.LATE, 2.0).containsEntry(Run.SKIPPED, 0.0);

        // All are due at once, so the third would begin 40 ms late.
        String[] backlog = {"-t", "12", "-R", "1000000", "--latency-limit=30ms"};
        Run behind = figures("\\sleep 20 ms", backlog);
        assertThat(behind.transactions()).isEqualTo(2);
        assertThat(behind.failed()).isZero();
        assertThat(behind.figures()).containsEntry(Run.LATE, 1.0).containsEntry(Run.SKIPPED, 10.0);
        assertThat(run("\\sleep 20 ms", backlog).output()).containsPattern("late +1\\s+skipped +10");
    }

    @Test
    void aLateTransactionIsNotRetried() {
        String script = "BEGIN ISOLATION LEVEL REPEATABLE READ;\nUPDATE t SET n = n + 1;\n\\sleep 5 ms\nEND;";
        Run run = figures(script, "-c", "2", "-t", "1", "--max-tries", "0", "-L", "2", "-r");
        assertThat(List.of(run.transactions(), run.failed(), run.retries())).containsExactly(1L, 1L, 0L);
        assertThat(run.figures()).containsEntry("command_failures 2: UPDATE t SET n = n + 1", 1.0);
        assertThat(figures(script, "-c", "2", "-t", "1", "--max-tries", "0", "-L", "20")
                        .failed())
                .isZero();
    }

    /** The answers are pgbench 18's. */
    @ParameterizedTest
    @CsvSource({
        "--random-seed=42, 42",
        "--random-seed=-5, -5",
        "--random-seed=18446744073709551615, -1",
        "--seed=42 -D random_seed=7, 7"
    })
    void theSeedIsAVariable(String options, long seed) {
        List<String> all = new ArrayList<>(List.of(options.split(" ")));
        all.add("--check=SELECT a = " + seed + " FROM log");
        assertThat(figures("INSERT INTO log VALUES (:random_seed)", all.toArray(String[]::new))
                        .transactions())
                .isEqualTo(5);
    }

    @ParameterizedTest
    @ValueSource(strings = {"time", "rand"})
    void aSeedThatIsNewEachTimeIsToldAndSaved(String word) {
        String script = "\\set pause random(1, 1000000)\n\\sleep :pause us";
        Invocation first = run(script, "--random-seed=" + word, "--json", "-");
        String seed = first.err().replaceFirst("(?s).*The seed is (-?\\d+).*", "$1");

        assertThat(first.out()).contains(seed + '"').doesNotContain('"' + word + '"');
        assertThat(figures(script, "--seed=" + seed)).isEqualTo(parse(first));
        assertThat(figures(script, "--random-seed=" + word).seed())
                .isNotEqualTo(parse(first).seed());
    }

    /** The answers are pgbench 18's. */
    @ParameterizedTest
    @CsvSource({"-b se@0, 4", "-b se@0 -s 2, 4", "-b se@0 -D scale=7, 7", "-s 2, 2"})
    void besideABuiltInScriptTheScaleIsTheNumberOfBranches(String options, int scale) {
        String branches =
                "CREATE TABLE pgbench_branches (bid int); INSERT INTO pgbench_branches SELECT * FROM generate_series(1, 4)";
        List<String> all = new ArrayList<>(List.of(options.split(" ")));
        all.addAll(List.of("--setup", write("b.sql", branches), "--check=SELECT a = " + scale + " FROM log"));
        assertThat(figures("INSERT INTO log VALUES (:scale)", all.toArray(String[]::new))
                        .transactions())
                .isEqualTo(5);
    }

    @Test
    void allThatIsUnsupportedIsNamedAtOnce() {
        String script = """
                \\shell true
                BEGIN ISOLATION LEVEL SERIALIZABLE;
                SELECT 1 \\; LISTEN a \\; NOTIFY a;
                \\if :scale > 1
                SELECT rank() OVER (ORDER BY n) FROM t WHERE id = :id;
                \\endif
                END;
                """;
        String setup =
                write("more.sql", "\\i other.sql\nCREATE DOMAIN d int;\nCREATE TABLE u (a d);\nGRANT ALL ON t TO me;");
        Invocation refused = run(script, "--setup", setup, "-f", write("second.sql", "REINDEX TABLE t"));

        assertThat(refused.status()).isEqualTo(ExitStatus.BAD_INPUT);
        assertThat(refused.err()
                        .lines()
                        .filter(line -> line.startsWith("  "))
                        .map(line -> line.replaceFirst(".*?(\\w+\\.sql:\\d+):.*", "$1")))
                .containsExactlyInAnyOrder(
                        "more.sql:1",
                        "more.sql:2",
                        "more.sql:4",
                        "s.sql:1",
                        "s.sql:2",
                        "s.sql:3",
                        "s.sql:3",
                        "s.sql:5",
                        "second.sql:1");
    }

    @Test
    void whatIsUnsupportedInABranchStandsInTheWayOnlyIfOneIsTaken() {
        String script = "\\if :scale = 2\nLISTEN a;\n\\elif :scale = 3\nNOTIFY a;\n\\endif\nSELECT 1;";
        assertThat(figures(script).transactions()).isEqualTo(5);
        assertThat(run(script, "-s", "3").err()).contains("2 things", "s.sql:2:1: LISTEN", "s.sql:4:1: NOTIFY");
    }

    @Test
    void aFailedCheckGivesNoFigure() {
        Invocation failed = run("UPDATE t SET n = n + 2;", "--check", "SELECT n = :transactions, n FROM t");
        assertThat(failed.status()).isEqualTo(ExitStatus.FAULT);
        assertThat(failed.out()).isEmpty();
        assertThat(failed.err()).contains("does not hold after 5 transactions: it gave f | 10");
        assertThat(run("SELECT 1", "--check", "SELECT true FROM log").err()).contains("it gave no row");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            SELECT :scale,~  nope FROM t          | s.sql:2:3: client 0 aborted: column "nope" does not exist (SQLSTATE 42703)
            SELECT 1;~\\set x 1 / (:scale - 1)    | s.sql:2:1: client 0 aborted: division by zero
            SELECT :missing                       | s.sql:1:1: client 0 aborted: undefined variable "missing"
            SELECT a FROM log \\gset              | \\gset expected one row, got 0
            SELECT 1 \\gset                       | invalid variable name: "?column?"
            BEGIN                                 | ends without completing its last transaction
            \\startpipeline                       | needs -M extended
            INSERT INTO t VALUES (1, 0)           | (SQLSTATE 23505)
            """)
    void anAbortNamesItsPlace(String script, String message) {
        Invocation aborted = run(script.replace('~', '\n'));
        assertThat(aborted.status()).isEqualTo(ExitStatus.BAD_INPUT);
        assertThat(aborted.err()).contains(message).doesNotContain("Exception");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            -b      | s            | choose from tpcb-like, simple-update, select-only
            -f      | none.sql     | none.sql: no such file
            -f      | a.sql@x      | the weight after @
            -I      | dtx          | the steps are
            -I      | g            | t must come first
            -D      | x            | write NAME=VALUE
            -D      | a-b=1        | invalid variable name
            -M      | fast         | choose from simple, extended, prepared
            --set   | nosuch=1     | --set nosuch=1: unrecognized configuration parameter
            --check | SELECT 1     | gives no boolean
            --check | SELECT x > 0 | --check:1:8: column "x" does not exist
            -n      | other.sql    | give each script with -f
            -l      | -n           | pgbench's option -l is not supported
            -n      | --partitions=2 | pgbench's option --partitions is not supported
            -L      | 0            | -L must be more than 0
            --seed  | soon         | time or rand
            --hold  | 1ms          | --hold shapes the teller workloads
            """)
    void badOptionsAreRefusedBeforeAnyRun(String option, String value, String message) {
        run("SELECT 1", option, value).isRefusedWith(message);
    }

    @Test
    void filesAsWindowsSavesThemGiveTheSameRun() throws IOException {
        String script =
                "\\set d random(1, \\\n\t9)\n\\IF :d > 4\nupdate T set n = n + :d where note = 'größe: none';\n\\ENDIF";
        Run clean = figures(script);
        Path saved = Files.writeString(folder.resolve("s.sql"), script.replace("\n", "\r\n"), UTF_16);
        Path setup = Files.writeString(folder.resolve("w.setup.sql"), "\uFEFF" + SETUP.replace("\n", "\r\n"));
        assertThat(parse(invoke(saved.toString(), setup.toString(), "--json", "-")))
                .isEqualTo(clean);
        assertThat(clean.counters().get("rows_updated")).isPositive();
    }

    private Run figures(String script, String... options) {
        List<String> all = new ArrayList<>(List.of(options));
        all.addAll(List.of("--json", "-"));
        return parse(run(script, all.toArray(String[]::new)));
    }

    static Run parse(Invocation invocation) {
        return ResultsJson.parse("output", invocation.output())
                .results()
                .get(0)
                .runs()
                .get(0);
    }

    private Invocation run(String script, String... options) {
        return invoke(write("s.sql", script), write("setup.sql", SETUP), options);
    }

    private static Invocation invoke(String script, String setup, String... options) {
        List<String> all = new ArrayList<>(List.of("run", "--engine", "sim", "-c", "1", "-t", "5", "--warmup", "0"));
        all.addAll(List.of("-f", script, "--setup", setup));
        all.addAll(List.of(options));
        return tuplock(all.toArray(String[]::new));
    }

    private String write(String name, String text) {
        try {
            return Files.writeString(folder.resolve(name), text).toString();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
