package io.tuplock.internal.cli;

import static io.tuplock.internal.cli.Invocation.tuplock;
import static org.assertj.core.api.Assertions.assertThat;

import io.tuplock.internal.results.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Queues, ledgers and order entry, as applications write them. Each script states its invariant in a comment. */
class ApplicationsTest {
    private static final Path FOLDER = Path.of("src/test/resources/applications");
    private static final String INVARIANT = "-- Invariant: ";

    @ParameterizedTest
    @CsvSource({"sim, simple", "threads, prepared"})
    void eachScriptKeepsItsInvariant(String engine, String protocol) throws IOException {
        for (String name : List.of("deep-backlog", "kiosk-order", "lease-queue", "purse-function")) {
            Run run = run(name, "--engine", engine, "-M", protocol, "-D", "backlog=100");
            assertThat(run.transactions()).as(name).isEqualTo(40);
        }
    }

    @Test
    void aPollOfAQueueCostsAboutTheSameInTheModelAtAnyBacklog() throws IOException {
        double shallow =
                run("deep-backlog", "--engine", "sim", "-D", "backlog=1000").tps();
        double deep =
                run("deep-backlog", "--engine", "sim", "-D", "backlog=100000").tps();

        assertThat(shallow / deep).isLessThan(1.5);
    }

    private static Run run(String name, String... more) throws IOException {
        Path script = FOLDER.resolve(name + ".sql");
        String check = Files.readAllLines(script).stream()
                .filter(line -> line.startsWith(INVARIANT))
                .findFirst()
                .orElseThrow()
                .substring(INVARIANT.length());
        List<String> words = new ArrayList<>(List.of("run", "-f", script.toString(), "--check", check));
        words.addAll(List.of("--setup", FOLDER.resolve(name + ".setup.sql").toString()));
        words.addAll(List.of("-c", "4", "-t", "10", "--warmup", "0", "--json", "-"));
        words.addAll(List.of(more));
        return ScriptsTest.parse(tuplock(words.toArray(String[]::new)));
    }
}
