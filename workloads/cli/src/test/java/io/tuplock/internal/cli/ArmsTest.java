package io.tuplock.internal.cli;

import static io.tuplock.internal.cli.Invocation.tuplock;
import static org.assertj.core.api.Assertions.assertThat;

import io.tuplock.internal.results.Result;
import io.tuplock.internal.results.Results;
import io.tuplock.internal.results.ResultsJson;
import io.tuplock.internal.statistics.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Comparisons of other things than variants, and of variants that are wrong or slow. */
class ArmsTest {
    private static final String TELLERS = "compare --workload high-contention -c 6 -t 40 --warmup 0 --rounds 6 ";

    @TempDir
    Path folder;

    private String oneRow;

    @BeforeEach
    void writeScripts() throws IOException {
        Files.writeString(
                folder.resolve("t.sql"),
                "CREATE UNLOGGED TABLE t (id int PRIMARY KEY, n int); INSERT INTO t VALUES (1, 0);");
        Files.writeString(folder.resolve("plain.sql"), "BEGIN;\nUPDATE t SET n = n + 1 WHERE id = 1;\nCOMMIT;\n");
        Files.writeString(
                folder.resolve("lock.sql"),
                "BEGIN;\nSELECT n FROM t FOR UPDATE;\nUPDATE t SET n = n + 1 WHERE id = 1;\nCOMMIT;\n");
        oneRow = "compare --setup ~/t.sql -f ~/plain.sql -c 8 -j 8 -t 20 --warmup 0 --rounds 6 ";
    }

    @Test
    void twoFilesWhoseVariantsHaveOneNameAreCalledAsTyped() throws IOException {
        Path first = folder.resolve("Idea.java");
        Path second = Files.createDirectory(folder.resolve("new")).resolve("Idea.java");
        tuplock("new-variant", first.toString()).output();
        Files.copy(first, second);

        assertThat(json(TELLERS + "--variants ~/Idea.java,master,~/new/Idea.java,master")
                        .results())
                .map(Result::name)
                .containsExactly(first.toString(), "master", second.toString(), "master #2");
    }

    @Test
    void anArmsScriptAndOptionsTakeThePlaceOfTheCommonOnes() {
        Results results =
                json(oneRow + "-c 1 --arm plain: --arm lock:_-f_~/lock.sql --arm two:_-c_2_--variant_combined");

        assertThat(results.groups()).hasSize(1);
        assertThat(results.results())
                .map(result -> List.of(result.arm(), result.workload(), result.variant(), result.clients()))
                .containsExactly(
                        List.of("plain", "plain", "master", 1),
                        List.of("lock", "lock", "master", 1),
                        List.of("two", "plain", "combined", 2));
        assertThat(results.results().get(1).verdict()).isEqualTo(Verdict.SLOWER);
        assertThat(ResultsJson.parse(
                        "",
                        tuplock(Stream.concat(results.command().stream(), Stream.of("--json", "-"))
                                        .toArray(String[]::new))
                                .output()))
                .isEqualTo(results);
    }

    @Test
    void aVariantThatDropsUpdatesGetsNoVerdictOnSpeed() throws IOException {
        variant("Drops", "public TmResult onConflict(RowChange row) { return TmResult.DELETED; }");

        Invocation done = run(oneRow + "--variant ~/Drops.java");

        assertThat(done.status()).isEqualTo(ExitStatus.FAULT);
        assertThat(done.out().replaceAll("\\s+", " "))
                .contains("drops gets no verdict on speed", "the statement at line 2 had 0.")
                .doesNotContain("faster", "passed its checks");
        assertThat(run(oneRow + "--arm a: --arm b:_--variant_~/Drops.java_--deadlock-timeout_2s")
                        .status())
                .isEqualTo(ExitStatus.FAULT);
    }

    @Test
    void aFewDroppedUpdatesShowInAMixOfScripts() throws IOException {
        Files.writeString(folder.resolve("read.sql"), "SELECT n FROM t;\n");
        variant("Seldom", """
                public TmResult onConflict(RowChange row) {
                    return row.runtime().random().nextInt(80) == 0 ? TmResult.DELETED : Variant.super.onConflict(row);
                }""");

        assertThat(run(oneRow + "-t 100 -f ~/read.sql --variant ~/Seldom.java").out())
                .containsIgnoringWhitespaces("rows each time");
    }

    @Test
    void aVariantThatSkipsTheRecheckGetsNoVerdictOnSpeed() throws IOException {
        variant("Trusts", "public boolean recheck(RowChange row) { return true; }");

        assertThat(run(oneRow + "--variant ~/Trusts.java").out()).containsIgnoringWhitespaces("it rechecked 0 of its");
    }

    @Test
    void turnsGiveTheThroughputThatTheLatencyImpliesAndAllArmsTakeThemOrNone() {
        String tellers = "compare --workload high-contention --index --rows 5000 --rounds 1 -T 15ms --variants ";
        Result master = json(tellers + "master,combined").results().get(0);

        assertThat(master.setUp()).anyMatch(line -> line.contains("take turns"));
        assertThat(master.tps() * master.latencyMicros().mean() / 1e6).isBetween(19.95, 20.05);
        assertThat(run(tellers + "master,combined,eager-prune").output()).doesNotContain("take turns");
    }

    @Test
    void aLargeChangeIsShownThoughEveryRunCountsTheSame() throws IOException {
        Files.writeString(
                folder.resolve("t.sql"), "CREATE TABLE t (id int PRIMARY KEY, n int); INSERT INTO t VALUES (1, 0);");
        Results results = json("compare --setup ~/t.sql -f ~/plain.sql -c 4 -T 1s --warmup 0 --rounds 6"
                + " --flush-latency 20ms --variant early-release");

        assertThat(results.results().get(1).verdict()).isEqualTo(Verdict.FASTER);
    }

    @Test
    void aStepWithoutAPriceAndAPriceWithoutAStepAreNamed() throws IOException {
        variant("Slow", "public void beforeWrite(RowChange row) { row.runtime().charge(\"slow\", 1); }");
        String slow = TELLERS + "-c 1 --tolerance 5 --variant ~/Slow.java ";

        assertThat(run(slow + "--cost variant.slwo=1").err())
                .contains("variant.slwo has a price", "variant.slow is charged");
        assertThat(json(slow).results().get(1).withheld()).contains("variant.slow");
        assertThat(json(slow + "--cost variant.slow=0").results().get(1).verdict())
                .isEqualTo(Verdict.SAME);
        assertThat(json(slow + "--cost variant.slow=20000").results().get(1).verdict())
                .isEqualTo(Verdict.SLOWER);
    }

    @Test
    void behindOneBusyClientThreadNothingIsTheSame() {
        Result capped = json(TELLERS + "-c 20 -j 1 --tolerance 50 --variant combined")
                .results()
                .get(1);

        assertThat(capped.verdict()).isEqualTo(Verdict.UNRESOLVED);
        assertThat(capped.withheld()).contains("client threads");
    }

    @Test
    void variantsShareATableUnderChangedCostsToo() {
        assertThat(run(TELLERS + "--variant combined --tables shared --cost pin=10")
                        .output())
                .contains("take turns on one table");
    }

    @Test
    void whereQueuesStandEachArmHasItsOwnTable() {
        String tellers = "compare --workload high-contention --variant combined --index -c 8 --rounds 1 -T 4ms ";

        assertThat(run(tellers + "--rows 1000").output()).contains("take turns on one table");
        assertThat(run(tellers + "--rows 1").output()).doesNotContain("take turns on one table");
    }

    @Test
    void aVariantKeepsItsStateFromTurnToTurn() throws IOException {
        variant("Rarely", """
                private static final VariantState<int[]> WRITES = new VariantState<>("writes", () -> new int[1]);
                public void beforeWrite(RowChange row) {
                    if (++row.runtime().local(WRITES)[0] % 200 == 0) {
                        row.runtime().charge("slow", 1);
                    }
                }""");

        Results results = json("compare --workload high-contention --index -c 2 -T 30ms --rounds 6 --tables shared"
                + " --cost variant.slow=1000000 --variant ~/Rarely.java");

        assertThat(results.results().get(1).verdict()).isEqualTo(Verdict.SLOWER);
    }

    @Test
    void aVariantThatRecursesIsNamedInOneLine() throws IOException {
        variant("Recurse", "public TmResult onConflict(RowChange row) { return onConflict(row); }");

        assertThat(run(oneRow + "--variant ~/Recurse.java")
                        .err()
                        .lines()
                        .filter(line -> !line.matches("Using .*|.* runs.*")))
                .singleElement()
                .asString()
                .contains("recurse failed", "StackOverflowError", "Recurse.java");
    }

    @Test
    void aScriptMayRewriteItsTable() throws IOException {
        Files.writeString(
                folder.resolve("empty.sql"),
                "UPDATE t SET n = n + 1;\nTRUNCATE t;\nINSERT INTO t SELECT g, 0 FROM generate_series(1, 300) g;");

        assertThat(json("run --engine sim --setup ~/t.sql -f ~/empty.sql -c 1 -t 3 --warmup 0")
                        .results()
                        .get(0)
                        .transactions())
                .isEqualTo(3);
    }

    @Test
    void aPointOfAnotherSweepIsRefusedAndPointsShareNoSeed() throws IOException {
        String sweep =
                "sweep --workload high-contention --variants spin -c 2 -t 2 --warmup 0 --rounds 1 --vary variant.us=5,50 --out ~/";
        Results results = json(sweep + "a");
        run(sweep + "b --rows 7").output();
        Files.move(
                folder.resolve("b/point-00001.json"),
                folder.resolve("a/point-00001.json"),
                StandardCopyOption.REPLACE_EXISTING);

        assertThat(results.results())
                .map(Result::variant)
                .containsExactly("master", "spin:us=5", "master", "spin:us=50");
        assertThat(results.results()).map(result -> result.runs().get(0).seed()).doesNotHaveDuplicates();
        run("report ~/a").isRefusedWith("is not the point variant.us=5");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --arm _-c_2                                           | needs a name
            --arm a:_--rounds_3                                   | is for a whole comparison
            --arm a:_--kores_3                                    | --arm a:
            --arm a: --arm b:_--engine_threads                    | never compared with a measured one
            --arm a: --arm b:_-S                                  | different numbers of workloads
            --arm a: --baseline b                                 | names no arm
            --engine postgres                                     | needs a server
            --pg-bin ~ --variant combined                         | cannot run
            --parameter ms=4 --variant spin                       | choose from us
            --postgres host=h --arm a:_-p_5432                    | put them in --postgres
            --postgres host=h password=sesame                     | put quotes around
            --postgress=postgres://me:sesame@h                    | unknown option
            --arm a:_--postgre_password=sesame                    | --arm a:
            --postgres dbname=postgres://me:sesame@h              | value of dbname
            """)
    void badArmsAreRefusedWithNoPassword(String options, String words) {
        Invocation done = run("compare " + options);

        done.isRefusedWith(words);
        assertThat(done.err()).doesNotContain("sesame");
    }

    private void variant(String name, String method) throws IOException {
        Files.writeString(
                folder.resolve(name + ".java"),
                "import io.tuplock.model.*; import io.tuplock.variant.*; public class " + name
                        + " implements Variant { public String name() { return \"" + name.toLowerCase(Locale.ROOT)
                        + "\"; } " + method + " }");
    }

    private Results json(String command) {
        return ResultsJson.parse("output", run(command + " --json -").output());
    }

    /** An underscore is a space inside an argument, and a tilde is the folder. */
    private Invocation run(String command) {
        return tuplock(Stream.of(command.split(" +"))
                .map(word -> word.replace('_', ' ').replace("~", folder.toString()))
                .toArray(String[]::new));
    }
}
