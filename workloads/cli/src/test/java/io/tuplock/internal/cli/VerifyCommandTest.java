package io.tuplock.internal.cli;

import static io.tuplock.internal.cli.Invocation.tuplock;
import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class VerifyCommandTest {
    private static final Path ROOT = Path.of(System.getProperty("tuplock.root"));
    private static final String BROKEN =
            ROOT.resolve("docs/examples/BrokenReturning.java").toString();
    private static final String STALE = ROOT.resolve("conformance/variant-counts/delete-returning-stale.spec")
            .toString();

    @TempDir
    Path folder;

    @Test
    void aSoundVariantPassesAndTheTableSaysHowFarEachSearchWent() {
        String output = tuplock(
                        "verify",
                        "--variant=fair-queue",
                        "--scenario=deadlock,two-waiters-commit,chain",
                        "--preemptions=1",
                        "--max-schedules=130")
                .output();

        assertThat(output)
                .containsPattern("deadlock +2 +\\d+ +3 +complete\n")
                .containsPattern("two-waiters-commit +3 .* complete up to 1 preemption\n")
                .containsPattern("chain +2 .* complete up to 1 preemption \\(a fuller search stopped")
                .contains("PASSED: no fault in fair-queue");
    }

    @Test
    void aFaultIsSavedReplayedAndExported() throws IOException {
        Path saved = folder.resolve("stale.schedule");
        Invocation verify = tuplock("verify", "--variant", BROKEN, "--scenario=delete-returning", "--save=" + saved);
        String fault = "FAULT: wrong row: in t, s2 changed";

        assertThat(verify.status()).isEqualTo(ExitStatus.FAULT);
        assertThat(verify.out()).contains("shrunk to 2 sessions, 2 steps", "xmax=s1/", fault, saved + " --variant ");

        Files.writeString(saved, Files.readString(saved).replace("\n", "\r\n"), UTF_16);
        Invocation replay = tuplock("replay", saved.toString(), "--variant", BROKEN);
        assertThat(replay.status()).isEqualTo(ExitStatus.FAULT);
        assertThat(replay.out()).contains(fault).doesNotContain("other steps");
        assertThat(tuplock("replay", saved.toString(), "--variant=combined").output())
                .contains("No fault");

        String spec = saved + ".spec";
        assertThat(tuplock("spec", spec, "--variant", BROKEN).output()).contains("id|ver\n--+---\n 1|102");
        assertThat(tuplock("spec", spec).output()).contains("id|ver\n--+---\n 2|  0");
        assertThat(verify.out()).contains(spec + " --variants master,");
        tuplock("trace", saved.toString()).isRefusedWith("tuplock replay runs a schedule");
        tuplock("verify", BROKEN).isRefusedWith("put --variant before it");
    }

    @ParameterizedTest
    @CsvSource({
        "BrokenChainWalk, chain, takes the row for DELETED\\s+skips the row",
        "BrokenReturning, delete-returning, epq_recheck .*\\s+the conditions fail\\s+skips the row"
    })
    void aFailingRunShowsWhatBecameOfTheRow(String variant, String scenario, String lines) {
        Path file = ROOT.resolve("docs/examples/" + variant + ".java");

        assertThat(tuplock("verify", "--variant=" + file, "--scenario=" + scenario, "--save=" + folder.resolve("s"))
                        .out())
                .containsPattern(lines);
    }

    @Test
    void aUsersSpecIsJudged() throws IOException {
        Path spec = folder.resolve("two.spec");
        Files.writeString(spec, Files.readString(Path.of(STALE)).replace(" r_read\n", "\n"));
        Path saved = folder.resolve("two.schedule");

        assertThat(tuplock("verify", spec.toString(), "--variant=combined", "--outcomes")
                        .output())
                .contains("complete", "DELETE 1 [2, 0]", "DELETE 2 [1, 0] [2, 0]");
        assertThat(tuplock("verify", spec.toString(), "--variant", BROKEN, "--save=" + saved)
                        .out())
                .contains("FAULT: wrong row");
        assertThat(tuplock("replay", saved.toString(), "--variant", BROKEN).out())
                .contains("FAULT: wrong row");
    }

    @Test
    void aScriptsDeadlockAndLostUpdateAreFoundAndReplay() {
        String examples = ROOT.resolve("examples/pgbench") + "/";
        String saved = folder.resolve("found.schedule").toString();
        Invocation deadlock = tuplock(
                "verify",
                "-f",
                examples + "transfer-deadlock.sql",
                "--setup",
                examples + "transfer-deadlock.setup.sql",
                "-Dordered=0",
                "--find=deadlock",
                "--random-schedules=10",
                "--save=" + saved);

        assertThat(deadlock.status()).isEqualTo(ExitStatus.FAULT);
        assertThat(tuplock("replay", saved).out()).contains("FOUND: error: c").doesNotContain("other steps");
        assertThat(tuplock("spec", saved + ".spec").output()).contains("deadlock detected");

        tuplock(
                "verify",
                "-f",
                examples + "lost-update.sql",
                "--setup",
                examples + "lost-update.setup.sql",
                "--check=SELECT sum(by_client) = :transactions FROM tally",
                "--save=" + saved);

        assertThat(tuplock("replay", saved).out()).contains("FOUND: broken check", "sum(by_client) = 2");
    }

    @Test
    void aScheduleOfFormatOneStillOpens() {
        Invocation replay = tuplock(
                "replay",
                ROOT.resolve("docs/examples/broken-recheck.schedule").toString(),
                "--variant",
                ROOT.resolve("docs/examples/BrokenRecheck.java").toString());

        assertThat(replay.out()).contains("FAULT: wrong row");
    }

    @Test
    void replayRunsNoCodeThatOnlyTheScheduleNames() throws IOException {
        String schedule = Files.readString(ROOT.resolve("docs/examples/broken-recheck.schedule"));
        Path file = folder.resolve("sent.schedule");
        for (String code : new String[] {BROKEN, "Other.JAVA", "Other.java:us=5", "some.jar", "some.jar#name"}) {
            Files.writeString(file, schedule.replace("BrokenRecheck.java", code));
            tuplock("replay", file.toString()).isRefusedWith("runs only code that you name", "--variant");
        }
        Files.writeString(file, schedule.replace("BrokenRecheck.java", "combined"));
        assertThat(tuplock("replay", file.toString()).output()).contains("under combined");
    }

    @Test
    void mistakesAreRefused() throws IOException {
        Path file = folder.resolve("x");
        tuplock("verify", "--variant=nope").isRefusedWith("unknown variant 'nope'", "fair-queue");
        tuplock("verify", "--scenario=nope").isRefusedWith("unknown scenario", "update-update");
        tuplock("verify", "--preemptions=many").isRefusedWith("--preemptions");
        tuplock("verify", "--save=" + folder.resolve("no/such")).isRefusedWith("there is no folder");
        tuplock("replay", STALE).isRefusedWith("is not a schedule");
        tuplock(
                        "replay",
                        Files.writeString(file, "# tuplock schedule, format 3\n")
                                .toString())
                .isRefusedWith("format version 3");

        Invocation unknownSql = tuplock(
                "verify",
                Files.writeString(file, "session a step a1 { SELEC 1; }").toString());
        assertThat(unknownSql.status()).isEqualTo(ExitStatus.BAD_INPUT);
        assertThat(unknownSql.err()).contains("syntax error");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            step b1 { UPDATE tt SET v = 2; } | b got ERROR: relation "tt" does not exist
            step b1 { UPDATE t SET vv = 2; } | in every schedule that ran
            setup { SELECT 1 / 0; } step b1 { SELECT 1; } | the setup of session b failed: division by zero
            setup { UPDATE t SET v = 2; } step b1 { SELECT 1; } | the setup of session b waits
            """)
    void aSpecThatCannotRunNeitherPassesNorBlamesTheVariant(String session, String why) throws IOException {
        Invocation verify = tuplock("verify", besideAHolder("COMMIT;", session));

        assertThat(verify.status()).as(verify.out()).isEqualTo(ExitStatus.BAD_INPUT);
        assertThat(verify.err()).contains(why);
    }

    @Test
    void aClaimOfOneRowIsShownToTakeThemAllUnderOnePlanAndOneUnderAnother() {
        String spec = ROOT.resolve("workloads/verify/src/test/resources/sql/specs/limit-one-takes-all.spec")
                .toString();

        assertThat(tuplock("verify", spec, "--outcomes", "--max-schedules=5", "--random-schedules=20")
                        .output())
                .contains("b: UPDATE 4 [1] [2] [3] [4];", "b: UPDATE 1 [", "PASSED");
    }

    @Test
    void aTableThatOnlySomeSchedulesHaveIsNoMistake() throws IOException {
        String spec = besideAHolder("CREATE TABLE x (k int); COMMIT;", "step b1 { SELECT * FROM x; }");

        assertThat(tuplock("verify", spec, "--outcomes").output()).contains("does not exist", "b: SELECT 0", "PASSED");
    }

    @Test
    void whatTheSearchCannotVaryIsSaidBesideItsVerdict() throws IOException {
        String spec = besideAHolder("COMMIT;", "step b1 { SET lock_timeout = 10; UPDATE t SET v = 2; }");
        Path variant = Files.writeString(folder.resolve("Mine.java"), """
                public class Mine implements io.tuplock.variant.Variant {
                    static final int CONSTANT = 1;
                    long lastTid;
                    public String name() { return "mine"; }
                    public void afterRow(io.tuplock.variant.RowChange row) { if (row.isDelete()) { lastTid = 1; } }
                }
                """);

        assertThat(tuplock("verify", spec, "--variant=" + variant).output())
                .contains("belong in its VariantRuntime: lastTid.", "one branch of Mine.java:5");
        assertThat(tuplock("verify", "--variant=fair-queue", "--scenario=update-update")
                        .output())
                .doesNotContain("fields", "never ran");
    }

    @ParameterizedTest
    @ValueSource(strings = {"ROLLBACK;", "COMMIT;", "DELETE FROM t; COMMIT;"})
    void anUpsertThatUpdatesNothingGivesUpItsPlaceInLine(String holdersEnd) throws IOException {
        String spec = besideAHolder("ROLLBACK; BEGIN; SELECT k FROM t FOR UPDATE;", """
                step b1 { BEGIN; INSERT INTO t VALUES (1, 0) ON CONFLICT (k) DO UPDATE SET v = 2 WHERE t.v < 0; }
                step b2 { SELECT count(*) AS kept FROM pg_locks WHERE locktype NOT IN ('relation', 'transactionid'); }
                step b3 { COMMIT; }
                permutation a1 b1 a2 b2 b3
                """);
        Path file = Path.of(spec);
        Files.writeString(
                file, Files.readString(file).replace("session b", "step a2 { " + holdersEnd + " } session b"));

        assertThat(tuplock("spec", spec, "--variant=fair-queue").output()).contains("<waiting", "kept\n----\n   0");
    }

    /** A spec in which session a has updated the only row, and then takes one step. */
    private String besideAHolder(String holdersStep, String sessionB) throws IOException {
        String text = "setup { CREATE TABLE t (k int PRIMARY KEY, v int); INSERT INTO t VALUES (1, 0); }\n"
                + "session a setup { BEGIN; UPDATE t SET v = 1; } step a1 { " + holdersStep + " }\n"
                + "session b " + sessionB;
        return Files.writeString(folder.resolve("mine.spec"), text).toString();
    }

    @Test
    void aNewVariantWorksAsItIsAndIsNeverOverwritten() {
        String file = folder.resolve("MyIdea.java").toString();

        assertThat(tuplock("new-variant", folder.resolve("my-idea").toString()).output())
                .contains(file);
        assertThat(tuplock("verify", "--variant", file, "--scenario=update-update")
                        .output())
                .contains("no fault in my-idea");
        assertThat(tuplock("run", "--variant", file, "--engine=sim", "-c", "4", "-t", "50", "--rows=1", "--json=-")
                        .output())
                .contains("\"variant.conflicts\"");
        tuplock("new-variant", file).isRefusedWith("already exists");
        tuplock("new-variant", folder.resolve("Variant").toString()).isRefusedWith("is taken");
        tuplock("new-variant", folder.resolve("master").toString()).isRefusedWith("is taken");
        tuplock("new-variant", folder.resolve("2fast").toString()).isRefusedWith("a letter first");
    }

    /** Outside its package it compiles only if it uses nothing but the public interface. */
    @Test
    void theTutorialsVariantIsFairQueue() throws IOException {
        Matcher listing = Pattern.compile("(?s)```java\n(import io.tuplock.model.LockMode.*?)```")
                .matcher(Files.readString(ROOT.resolve("docs/writing-a-variant.md")));
        assertThat(listing.find()).isTrue();
        String shipped = Files.readString(ROOT.resolve("locking/src/main/java/io/tuplock/variant/FairQueue.java"));
        Path file = Files.writeString(folder.resolve("MyQueue.java"), listing.group(1));

        assertThat(body(listing.group(1))).isEqualTo(body(shipped).replace("fair-queue", "my-queue"));
        assertThat(tuplock("verify", "--variant=" + file, "--scenario=deadlock").output())
                .contains("PASSED");
    }

    private static String body(String source) {
        return source.substring(source.indexOf("implements Variant"));
    }
}
