package io.tuplock.internal.cli;

import static io.tuplock.internal.cli.Invocation.tuplock;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The three commands that run specs. */
class SpecCommandTest {
    private static final Path COUNTS = Path.of(System.getProperty("tuplock.root"), "conformance/variant-counts");
    private static final String WAIT_COMMIT = COUNTS.resolve("wait-commit.spec").toString();

    @TempDir
    Path folder;

    private String file(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text).toString();
    }

    private static String expected() throws IOException {
        return Files.readString(COUNTS.resolve("wait-commit.out"));
    }

    @Test
    void printsOnlyWhatIsolationtesterPrints() throws IOException {
        assertThat(tuplock("spec", WAIT_COMMIT, "--variant", "combined")).isEqualTo(new Invocation(0, expected(), ""));
    }

    @Test
    void filesSavedOnWindowsStillMatch() throws IOException {
        String spec = Files.readString(Path.of(WAIT_COMMIT));
        Files.writeString(folder.resolve("A.SPEC"), "\uFEFF" + spec.strip().replace("\n", "\r\n"), UTF_16LE);
        file("A.out", "\uFEFF" + expected().strip().replace("\n", "\r\n"));
        assertThat(tuplock("spec", "--expected", folder.toString()).output()).endsWith("1 of 1 as expected\n");
    }

    @Test
    void anotherOutputGetsADiffUnlessItIsAListedAlternative() throws IOException {
        file("wait-commit.out", expected().replace("  1|      11", "  1|       1"));
        Invocation run = tuplock("spec", WAIT_COMMIT, "--expected", folder.toString());
        assertThat(run.status()).isEqualTo(ExitStatus.FAULT);
        assertThat(run.out()).contains("\n-  1|       1\n+  1|      11\n").endsWith("0 of 1 as expected\n");

        file("wait-commit_1.out", expected());
        assertThat(tuplock("spec", WAIT_COMMIT, "--expected", folder.toString()).output())
                .contains("as wait-commit_1.out");
    }

    @Test
    void writesTheCounters() {
        Path csv = folder.resolve("counts.csv");
        tuplock("spec", WAIT_COMMIT, "--variants", "master,combined", "--counters", csv.toString())
                .output();
        assertThat(csv)
                .content()
                .contains("wait-commit,waiter,combined,2,0,1,1,1,1,1,1,1,0,4,2,1,0,0,0,1,1\n")
                .isEqualTo(tuplock("spec", WAIT_COMMIT, "--variants", "master,combined", "--counters", "-")
                        .output());
    }

    @Test
    void serializableIsRefusedByNameUnlessTheFlagIsGiven() throws IOException {
        String spec = file("a.spec", "session s step a { BEGIN ISOLATION LEVEL SERIALIZABLE; }");
        assertThat(tuplock("spec", spec).err()).contains("a.spec:1:", "step a failed", "SERIALIZABLE", "0A000");
        assertThat(tuplock("spec", spec, "--serializable-as-repeatable-read").output())
                .doesNotContain("ERROR");
    }

    @Test
    void aMistakeInTheSetupIsPlacedInTheFile() throws IOException {
        Invocation run = tuplock("spec", file("a.spec", "setup {\n  SELECT 'é', nope; } session s step a {}"));
        assertThat(run.status()).isEqualTo(ExitStatus.BAD_INPUT);
        assertThat(run.err()).hasLineCount(1).contains("a.spec:2:15: setup failed: column \"nope\" does not exist");
    }

    @Test
    void aTeardownThatWouldHangEndsTheRun() throws IOException {
        String spec = file(
                "a.spec", "setup { CREATE TABLE t () } teardown { DROP TABLE t } session s step a { BEGIN; LOCK t }");
        Invocation run = tuplock("spec", spec);
        assertThat(run.status()).isEqualTo(ExitStatus.BAD_INPUT);
        assertThat(run.err()).hasLineCount(1).contains("teardown timed out", "still hold a lock");
    }

    @Test
    void mistakesAreRefusedBeforeAnythingRuns() throws IOException {
        tuplock("spec").isRefusedWith("name a .spec file");
        tuplock("spec", folder.toString()).isRefusedWith("holds no .spec file");
        tuplock("spec", WAIT_COMMIT, file("bad.spec", "session s\nstep {}")).isRefusedWith("bad.spec:2:6");
        tuplock("spec", WAIT_COMMIT, "--variant", "best").isRefusedWith("unknown variant");
        tuplock("spec", WAIT_COMMIT, "--counters", folder + "/no/a.csv").isRefusedWith("cannot write");
        tuplock("spec", "--expected", file("a.spec", "session s step a {}")).isRefusedWith("no expected output");
        tuplock("trace", WAIT_COMMIT, "--permutation", "2").isRefusedWith("from 1 to 1");
        tuplock("trace", WAIT_COMMIT, "--variants", "master,combined,master").isRefusedWith("two variants");
        tuplock("crosscheck").isRefusedWith("--postgres");
    }

    @Test
    void traceWritesTextAndAPage() {
        Path page = folder.resolve("trace.html");
        assertThat(tuplock("trace", WAIT_COMMIT, "--report", page.toString()).output())
                .contains("combined saves");
        assertThat(page).content().containsPattern("saved left\">.*heap_lock_tuple");
    }
}
