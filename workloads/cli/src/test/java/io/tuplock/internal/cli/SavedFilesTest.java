package io.tuplock.internal.cli;

import static io.tuplock.internal.cli.Invocation.tuplock;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Every kind of file gives the same result however an editor saved it, and no name becomes a formula. */
class SavedFilesTest {
    private static final Path ROOT = Path.of(System.getProperty("tuplock.root"));
    private static final String SHORT_RUN = "run --engine sim -c 2 -t 5 --warmup 0 ";

    private static final List<Function<String, byte[]>> EDITORS = List.of(
            text -> ("\uFEFF" + text.replace("\n", "\r\n")).getBytes(UTF_8),
            text -> ("\uFEFF" + text.replace("\n", "\r\n") + "\r\n\r\n").getBytes(UTF_16LE),
            text -> ("\uFEFF" + text.strip().replace('\n', '\r')).getBytes(UTF_16BE));

    @TempDir
    Path folder;

    /** In a command, {@code @} is the saved file and {@code ~} the repository. */
    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            ~/docs/examples/second-queue.spec                    | spec @
            ~/conformance/variant-counts/wait-commit.out         | spec ~/conformance/variant-counts/wait-commit.spec --expected @
            ~/examples/pgbench/select-for-update.sql             | SHORT -f @ --setup ~/examples/pgbench/select-for-update.setup.sql
            ~/examples/pgbench/select-for-update.setup.sql       | SHORT --setup @ -f ~/examples/pgbench/select-for-update.sql
            ~/docs/examples/BrokenRecheck.java                   | spec ~/docs/examples/second-queue.spec --variant @
            src/test/resources/formats/1/costs.csv               | calibrate --print @
            src/test/resources/formats/1/modelled.json           | report @
            src/test/resources/formats/1/sweep/sweep.json        | report @
            src/test/resources/formats/1/sweep/point-00002.json  | report FOLDER
            src/test/resources/formats/1/sql.schedule            | replay @ --variant master
            """)
    void aFileSavedAgainGivesTheSameResult(String sample, String command) throws IOException {
        Path original = Path.of(sample.replace("~", ROOT.toString()));
        for (String name : List.of("sweep.json", "point-00001.json", "point-00002.json")) {
            Files.copy(Path.of("src/test/resources/formats/1/sweep", name), folder.resolve(name));
        }
        String text = Files.readString(original);
        Path saved = Files.writeString(folder.resolve(original.getFileName()), text);
        String clean = output(command, saved);

        for (Function<String, byte[]> editor : EDITORS) {
            Files.write(saved, editor.apply(text));
            assertThat(output(command, saved)).isEqualTo(clean);
        }
    }

    @Test
    void expectedOutputThatAnEditorHasTrimmedIsNamedAsSuch() throws IOException {
        Path spec = Files.writeString(folder.resolve("a.spec"), "session s step a { SELECT 'x' AS wide }");
        String printed = output("spec @", spec);
        Path trimmed = Files.writeString(folder.resolve("trimmed"), printed.replaceAll(" +\n", "\n"));
        Path wrong = Files.writeString(folder.resolve("wrong"), printed.replace("x   ", "y   "));

        assertThat(tuplock("spec", spec.toString(), "--expected=" + trimmed).out())
                .contains("DIFFERS", "blanks at the ends of lines");
        assertThat(tuplock("spec", spec.toString(), "--expected=" + wrong).out())
                .contains("DIFFERS")
                .doesNotContain("blanks");
    }

    @Test
    void aNameThatLooksLikeAFormulaStaysTextInEachCsv() throws IOException {
        for (String name : List.of("=a", "+a", "-a", "@a")) {
            Path script = Files.writeString(folder.resolve(name + ".sql"), "SELECT 1;");
            Path spec = Files.writeString(folder.resolve(name + ".spec"), "session \"" + name + "\" step a {}");
            Path costs = Files.writeString(folder.resolve("c.csv"), "step,ns,source,notes\npin,1," + name + "," + name);
            Path counters = folder.resolve("counters.csv");

            output("spec @ --counters " + counters, spec);

            assertThat(Files.readString(counters)).contains("\n'" + name + ",'" + name + ",master,");
            assertThat(output("SHORT -f @ --csv -", script)).contains("\nsim,'" + name + ",master,");
            assertThat(output("calibrate --print @", costs)).contains("\npin,1,'" + name + ",'" + name + "\n");
        }
    }

    private String output(String command, Path file) {
        return tuplock(Stream.of(command.replace("SHORT ", SHORT_RUN).split(" "))
                        .map(word -> switch (word) {
                            case "@" -> file.toString();
                            case "FOLDER" -> folder.toString();
                            default -> word.startsWith("~") ? ROOT + word.substring(1) : word;
                        })
                        .toArray(String[]::new))
                .output();
    }
}
