package io.tuplock.internal.cli;

import static io.tuplock.internal.cli.Invocation.tuplock;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.tuplock.internal.results.ResultsJson;
import io.tuplock.internal.sweep.SweepFolder;
import io.tuplock.internal.verify.ScheduleFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Files as version 1 of each format wrote them. They are never made again: a new version adds a folder of its own. */
class StoredFormatsTest {
    private static final Path SAMPLES = Path.of("src/test/resources/formats/1");
    private static final ObjectMapper JSON = new ObjectMapper();

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"modelled.json", "measured.json", "sweep/point-00001.json", "sweep/point-00002.json"})
    void resultsLoseNoField(String sample) throws IOException {
        Path file = SAMPLES.resolve(sample);

        assertHoldsAll(ResultsJson.read(file), file);
    }

    @Test
    void resultsAreReported() {
        assertThat(tuplock("report", SAMPLES + "/modelled.json", SAMPLES + "/measured.json")
                        .output())
                .contains("high-contention, modelled", "combined", "measured");
    }

    @Test
    void aSweepIsWholeAndItsCommandResumesIt() throws IOException {
        Path sweep = SAMPLES.resolve("sweep");
        for (String file : List.of("sweep.json", "point-00001.json", "point-00002.json")) {
            Files.copy(sweep.resolve(file), folder.resolve(file));
        }
        List<String> command = new ArrayList<>(SweepFolder.open(sweep).sweep().command());
        command.addAll(List.of("--out", folder.toString()));

        Invocation resumed = tuplock(command.toArray(String[]::new));

        assertHoldsAll(SweepFolder.open(sweep).sweep(), sweep.resolve("sweep.json"));
        assertThat(resumed.err()).contains("Resuming: 2 of 2 points");
        assertThat(resumed.output())
                .containsPattern("(?s)\n2 +master .*\n3 +master ")
                .doesNotContain("missing");
    }

    @ParameterizedTest
    @ValueSource(strings = {"actions.schedule", "sql.schedule"})
    void aScheduleLosesNoLineAndReplays(String sample) throws IOException {
        Path file = SAMPLES.resolve(sample);
        String text = Files.readString(file);

        assertThat(ScheduleFile.parse(sample, text).format().lines().skip(1))
                .containsSubsequence(text.lines().skip(1).toList());
        assertThat(tuplock("replay", file.toString(), "--variant", "master").output())
                .contains("No fault in this schedule. It was saved for: ");
    }

    @Test
    void aCostProfileLosesNoCost() throws IOException {
        Path file = SAMPLES.resolve("costs.csv");
        List<String> costs = Files.readAllLines(file).stream()
                .dropWhile(line -> !line.startsWith("format_version"))
                .skip(1)
                .toList();

        assertThat(costs).hasSizeGreaterThan(30);
        assertThat(tuplock("calibrate", "--print", file.toString())
                        .output()
                        .lines()
                        .map(StoredFormatsTest::unquoted))
                .containsAll(costs.stream().map(StoredFormatsTest::unquoted).toList());
    }

    private static String unquoted(String line) {
        return line.replace("\"", "");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "modelled.json    | \"formatVersion\": | report",
                "sweep/sweep.json | \"formatVersion\": | report",
                "actions.schedule | format             | replay",
                "costs.csv        | format_version,    | calibrate --print",
            })
    void aNewerVersionIsRefusedByName(String sample, String label, String command) throws IOException {
        Path old = SAMPLES.resolve(sample);
        Path newer = folder.resolve(old.getFileName());
        Files.writeString(newer, Files.readString(old).replaceFirst("(" + label + " ?)1", "$1999"));
        List<String> words = new ArrayList<>(List.of(command.split(" ", -1)));
        words.add(newer.toString());

        tuplock(words.toArray(String[]::new)).isRefusedWith(newer.toString(), "format version 999", "reads up to");
    }

    private static void assertHoldsAll(Record read, Path sample) throws IOException {
        assertHoldsAll(JSON.readTree(ResultsJson.format(read)), JSON.readTree(sample.toFile()), "");
    }

    /** A later release may add fields, so the two need not be equal. */
    private static void assertHoldsAll(JsonNode read, JsonNode sample, String place) {
        if (sample.isObject()) {
            sample.properties()
                    .forEach(field ->
                            assertHoldsAll(read.path(field.getKey()), field.getValue(), place + "." + field.getKey()));
        } else if (sample.isArray()) {
            assertThat(read.size()).as(place).isEqualTo(sample.size());
            for (int i = 0; i < sample.size(); i++) {
                assertHoldsAll(read.get(i), sample.get(i), place + "[" + i + "]");
            }
        } else {
            assertThat(read.toString()).as(place).isEqualTo(sample.toString());
        }
    }
}
