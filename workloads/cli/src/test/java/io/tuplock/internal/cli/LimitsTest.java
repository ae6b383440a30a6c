package io.tuplock.internal.cli;

import static io.tuplock.internal.cli.Invocation.tuplock;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.tuplock.internal.cost.CostProfile;
import io.tuplock.internal.results.ResultsJson;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** The limits of docs/formats.md that the commands check. Those of SQL and of the server are tested in their modules. */
class LimitsTest {
    private static final String ONE_STEP = "session s step a { SELECT 1 }\n";

    private static final String MANY_UPDATES = """
            setup { CREATE TABLE t AS SELECT generate_series(1, 30000) a }
            session s step a { UPDATE t SET a = 0 }
            """;

    @TempDir
    Path folder;

    private String name = "input";

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            run -c 5001                                 | -c (clients) must be from 1 to 5,000
            run --engine sim --cores 1025               | --cores must be from 1 to 1,024
            run --engine sim -j 10001                   | -j (jobs) must be from 0 to 10,000
            run --rows 1000000001                       | --rows must be from 1 to 1,000,000,000
            run --rows 10000000 --max-memory 64MB       | --max-memory is 64 MB
            run --rows-per-transaction 1001             | from 1 to 1,000,
            run -s 20000                                | -s (scale) must be from 1 to 19,999
            run -T 366d                                 | limit of 365 days
            run --engine sim -T 60d --warmup 41d        | limit of 100 days of virtual time
            run --engine sim --cost pin=1000000001      | from 0 to 1000000000 ns
            compare --rounds 10001                      | --rounds must be from 1 to 10,000
            serve --port 0 --max-connections 5001       | from 1 to 5,000
            verify --preemptions 101                    | from 0 to 100
            """)
    void anOptionPastItsLimitIsRefused(String command, String limit) {
        run(command).isRefusedWith(limit);
    }

    @Test
    void tooManyVariantsScriptsOrPointsAreRefused() {
        String values = repeated(45, i -> "," + (i + 1)).substring(1);

        run("compare --variants master" + ",master".repeat(16)).isRefusedWith("from 1 to 16");
        run("run" + " -b select-only".repeat(129)).isRefusedWith("limit of 128 scripts");
        run("sweep --out @ --vary cores=" + values + " --vary clients=" + values)
                .isRefusedWith("limit of 2000 points");
    }

    @ParameterizedTest
    @CsvSource({
        "1,  run -f @",
        "1,  run --engine sim --costs @",
        "1,  run --variant @",
        "16, run -b select-only --setup @",
        "16, spec @",
        "16, spec ../../docs/examples/second-queue.spec --expected @",
        "16, replay @",
    })
    void aFilePastItsLimitIsRefused(int mebibytes, String command) throws IOException {
        name = command.contains("--variant") ? "Input.java" : name;
        try (RandomAccessFile sparse = new RandomAccessFile(file().toFile(), "rw")) {
            sparse.setLength((mebibytes << 20) + 1L);
        }

        run(command).isRefusedWith(file() + ": is larger than the limit of " + mebibytes + " MiB");
    }

    @Test
    void resultsPastTheirShareOfTheHeapAreRefused() throws IOException {
        aFilePastItsLimitIsRefused(ResultsJson.MAX_MEBIBYTES, "report @");
    }

    static Stream<Arguments> tooMuch() {
        return Stream.of(
                arguments("spec @", "at most 100 sessions", sessions(101, 1)),
                arguments("verify @", "at most 16 sessions", sessions(17, 1)),
                arguments("spec @", "more than 1000000 interleavings", sessions(4, 4)),
                arguments("spec @", "a spec can have at most 10000 steps", sessions(1, 10_001)),
                arguments("spec @", "at most 10000 steps", ONE_STEP + "permutation" + " a".repeat(10_001)),
                arguments("spec @", "at most 1000000 permutations", ONE_STEP + "permutation a\n".repeat(1_000_001)),
                arguments("spec @ --expected @", "limit of 16 MiB", "session s step a { SELECT repeat('x', 6000000) }"),
                arguments("run -f @", "limit of 200 levels", "\\set x " + "(".repeat(5000) + "1" + ")".repeat(5000)),
                arguments("trace @", "more than 20000 events", MANY_UPDATES),
                arguments("run -f @", "limit of 200 levels", "\\set x 1" + " + 1".repeat(5000)),
                arguments("run -f @", "limit of 10000 commands", "SELECT 1;".repeat(10_001)),
                arguments("run -b select-only --setup @", "limit of 500000 statements", "END;".repeat(500_001)),
                arguments(
                        "run --engine sim --costs @",
                        "every cost is 0",
                        CostProfile.free().toText("")),
                arguments("report @", "nested too deeply", "{\"a\":" + "[".repeat(5000)));
    }

    @ParameterizedTest(name = "{0}: {1}")
    @MethodSource("tooMuch")
    void aFileThatAsksForTooMuchIsRefused(String command, String limit, String text) throws IOException {
        Files.writeString(file(), text);

        run(command).isRefusedWith(limit);
    }

    @Test
    void tooLongASleepEndsTheRun() throws IOException {
        Files.writeString(file(), "\\sleep 86401");

        Invocation run = run("run --engine sim -f @");

        assertThat(run.status()).isEqualTo(ExitStatus.BAD_INPUT);
        assertThat(run.err()).contains("limit of one day");
    }

    @Test
    void rowsThatWouldFillJavasHeapFailTheirStatementAlone() throws IOException, InterruptedException {
        Files.writeString(file(), """
                session s
                step sort { SELECT repeat('x', 1000) || g FROM generate_series(1, 1000000) g ORDER BY 1 }
                step next { SELECT 6 * 7 }
                """);
        Process small = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx64m",
                        "-XX:TieredStopAtLevel=1",
                        "--add-exports=java.base/jdk.internal.misc=ALL-UNNAMED",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Tuplock.class.getName(),
                        "spec",
                        file().toString())
                .redirectErrorStream(true)
                .start();

        assertThat(new String(small.getInputStream().readAllBytes(), UTF_8))
                .contains("ERROR:  the rows that this statement holds do not fit in Java's heap of 6", " 42\n");
        assertThat(small.waitFor()).isZero();
    }

    private static String sessions(int count, int steps) {
        return repeated(count, s -> "session s" + s + repeated(steps, i -> " step s" + s + "_" + i + " {}\n"));
    }

    private static String repeated(int times, IntFunction<String> text) {
        return IntStream.range(0, times).mapToObj(text).collect(Collectors.joining());
    }

    /** Only a variant's file must have an extension. */
    private Path file() {
        return folder.resolve(name);
    }

    private Invocation run(String command) {
        return tuplock(Stream.of(command.split(" +"))
                .map(word -> word.equals("@") ? file().toString() : word)
                .toArray(String[]::new));
    }
}
