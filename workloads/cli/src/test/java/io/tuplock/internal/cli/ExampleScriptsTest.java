package io.tuplock.internal.cli;

import static io.tuplock.internal.cli.Invocation.tuplock;
import static org.assertj.core.api.Assertions.assertThat;

import io.tuplock.internal.results.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs the commands of examples/pgbench/README.md, shortened. Each carries its own invariant. */
class ExampleScriptsTest {
    private static final Path EXAMPLES = Path.of(System.getProperty("tuplock.root"), "examples", "pgbench");
    private static final Map<String, List<String>> COMMANDS = new LinkedHashMap<>();

    @BeforeAll
    static void readTheCommands() throws IOException {
        String text = Files.readString(EXAMPLES.resolve("README.md")).replace("\\\n", "");
        Pattern.compile("(?s)\n    tuplock (run -f (\\S+)\\.sql.*?)\n(\n|$)")
                .matcher(text)
                .results()
                .forEach(command -> COMMANDS.put(
                        command.group(2),
                        Pattern.compile("'([^']*)'|(\\S+)")
                                .matcher(command.group(1))
                                .results()
                                .map(word -> word.group(1) != null ? word.group(1) : word.group(2))
                                .map(word -> word.endsWith(".sql")
                                        ? EXAMPLES.resolve(word).toString()
                                        : word)
                                .toList()));
    }

    @Test
    void everyScriptHasACommandWithACheck() throws IOException {
        try (Stream<Path> files = Files.list(EXAMPLES)) {
            assertThat(files.map(file -> file.getFileName().toString()).filter(name -> name.matches("[^.]+\\.sql")))
                    .containsExactlyInAnyOrderElementsOf(COMMANDS.keySet().stream()
                            .map(name -> name + ".sql")
                            .toList());
        }
        assertThat(COMMANDS.values()).hasSize(12).allMatch(words -> words.contains("--check"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"sim", "threads"})
    void thoseThatNeedNoMoreThanTheirCheck(String engine) {
        for (String name : List.of("low-contention", "tpcb-like")) {
            assertThat(run(name, engine, "-s", "1", "-t", "10").failed())
                    .as(name)
                    .isZero();
        }
        for (String name : List.of("zipfian-hot-rows", "select-for-update", "skip-locked-queue", "fk-hot-parent")) {
            assertThat(run(name, engine, "-t", "30", "-M", "prepared").failed())
                    .as(name)
                    .isZero();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"sim", "threads"})
    void tellersGetExactlyTheDeltasSent(String engine, @TempDir Path folder) throws IOException {
        for (String name : List.of("update-only-tellers", "update-only-tellers-txn")) {
            assertThat(run(name, engine, "-t", "10").counters()).containsEntry("rows_updated", 500L);

            Path logging = folder.resolve("logging.sql");
            Files.writeString(
                    logging,
                    Files.readString(EXAMPLES.resolve(name + ".sql"))
                            + "INSERT INTO pgbench_history (delta) VALUES (:delta)");
            String check = "SELECT sum(delta) = (SELECT sum(tbalance) FROM pgbench_tellers) FROM pgbench_history";
            tuplock(
                            "run",
                            "--engine",
                            engine,
                            "-f",
                            logging.toString(),
                            "-I",
                            "dtGv",
                            "-t",
                            "10",
                            "--warmup",
                            "0",
                            "--check",
                            check)
                    .output();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"sim", "threads"})
    void aReadThenWriteLosesUpdatesUnlessItIsRetried(String engine) {
        // Real threads meet by chance, so give them many.
        String length = engine.equals("sim") ? "10ms" : "500ms";
        run("lost-update", engine, "-T", length);
        Run retried = run("repeatable-read-retry", engine, "-T", length);
        assertThat(retried.retries()).isPositive();
        assertThat(retried.figures()).containsEntry("deadlocks", 0.0);
    }

    @ParameterizedTest
    @ValueSource(strings = {"sim", "threads"})
    void transfersDeadlockUnlessTheyLockInOrder(String engine) {
        assertThat(run("transfer-deadlock", engine, "-t", "60").figures().get("deadlocks"))
                .isPositive();
        assertThat(run("transfer-deadlock", engine, "-t", "20", "-D", "ordered=1")
                        .figures())
                .containsEntry("deadlocks", 0.0);
    }

    @ParameterizedTest
    @ValueSource(strings = {"sim", "threads"})
    void aLongReaderSeesOneSnapshot(String engine) {
        run("long-reader", engine, "-t", "3", "--check", "SELECT sum(n) = :transactions - 3 FROM gauge");
    }

    @Test
    void aLongReaderMakesTheTableGrow() {
        long held = run("long-reader", "sim", "-T", "30ms").finalPages();
        assertThat(held)
                .isGreaterThan(2
                        * run("long-reader", "sim", "-T", "30ms", "-D", "hold_ms=0")
                                .finalPages());
    }

    private static Run run(String name, String engine, String... more) {
        List<String> words = new ArrayList<>(COMMANDS.get(name));
        words.addAll(List.of("--engine", engine, "--variant", "combined", "--warmup", "0", "--json", "-"));
        words.addAll(List.of(more));
        return ScriptsTest.parse(tuplock(words.toArray(String[]::new)));
    }
}
