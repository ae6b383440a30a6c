package io.tuplock.internal.results;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.tuplock.internal.io.BadInputException;
import io.tuplock.internal.statistics.Verdict;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class ResultsFilesTest {
    private final Result master = result("master", 1000, 10);
    private final Results results = new Results(
            Results.FORMAT_VERSION,
            List.of("compare", "-f", "it's mine.sql"),
            null,
            true,
            0.7,
            List.of(master, result("=mine", 1100, 10).against(master, 1, 0.7)),
            List.of());
    private final String json = ResultsJson.format(results);

    @Test
    void whatIsWrittenIsReadBack() {
        assertThat(ResultsJson.parse("r.json", json)).isEqualTo(results);
        assertThat(json)
                .contains("\"verdict\": \"faster\"", "\"engine\": \"sim\"")
                .doesNotContain("null");
    }

    @Test
    void aNewerFormatIsRefusedByName() {
        assertRefused(json.replace("\"formatVersion\": 2", "\"formatVersion\": 3"), "r.json: has format version 3");
    }

    @Test
    void aDamagedFileIsRefusedWithThePlace() {
        assertRefused(json.substring(0, json.length() / 2), "cut short");
        assertRefused(json.replace("\"workload\"", "\"load\""), "results[0].workload is missing");
        assertRefused(json.replace("\"tps\"", "\"tpm\""), "tps is missing");
        assertRefused(json.replace("\"sim\"", "\"abacus\""), "results[0].engine");
        assertRefused("", "no formatVersion");
    }

    @Test
    void aFigureThatNoRunGivesIsRefused() {
        for (String figure : List.of("1e999", "-1e308", "\"NaN\"")) {
            assertRefused(json.replace("\"tps\": 1000.0", "\"tps\": " + figure), "results[0].runs[0].tps");
            assertRefused(json.replace("\"work\": 1.5", "\"work\": " + figure), "timeSplitMicros.work");
        }
        assertRefused(json.replace("\"tps\": 1000.0", "\"tps\": -1"), "master has a negative tps");
        assertRefused(json.replace("\"tm_updated\": 250", "\"tm_updated\": -1"), "negative tps or counter");
        assertRefused(json.replace("\"tps\": 1000.0", "\"tps\": 1, \"tps\": 2"), "has a field twice");
    }

    @Property(seed = "1", tries = 50)
    void anyNameAndThroughputAreReadBack(
            @ForAll String variant,
            @ForAll @DoubleRange(max = 1e12) double tps,
            @ForAll @IntRange(min = 1, max = 12) int runs) {
        List<Result> both = List.of(master, result(variant, tps, runs).against(master, 1, 0.7));
        Results written = new Results(Results.FORMAT_VERSION, List.of(variant), variant, false, 0.7, both, List.of());

        assertThat(ResultsJson.parse("r.json", ResultsJson.format(written))).isEqualTo(written);
    }

    @Test
    void tooFewRunsGiveNoInterval() {
        Result early = result("combined", 2000, 5).against(master, 1, 0.7);

        assertThat(early.change()).isNull();
        assertThat(early.verdict()).isEqualTo(Verdict.UNRESOLVED);
    }

    @Test
    void percentilesAreThoseOfAllTransactionsAndNotAMeanOfTheRuns() {
        Result result =
                MadeUp.result("master", 10, i -> MadeUp.run(1, Map.of(), Map.of(), Map.of(), i == 0 ? 1000 : 10));

        assertThat(result.latencyMicros().p50()).isCloseTo(10, within(0.1));
        assertThat(result.latencyMicros().p99()).isCloseTo(1000, within(10.0));
        assertThat(result.latencyIntervals().get("p90").high()).isCloseTo(1000, within(10.0));
        assertThat(result.latencyIntervals().get("p50").high()).isCloseTo(10, within(0.1));
    }

    @Test
    void aConflictsSecondCallIsNotAnotherUpdate() {
        assertThat(master.conflictShare()).isEqualTo(0.25);
    }

    @Test
    void driftComparesTheHalvesOfARun() {
        assertThat(master.runs().get(0).drift()).isCloseTo(-100.0 / 3, within(1e-9));
    }

    @Test
    void namesStayTextInCsvAndInTheCommand() {
        assertThat(ResultsCsv.format(results.results()))
                .contains("\nsim,high-contention,'=mine,50,32,10,1000,1104.500,");
        assertThat(results.commandLine()).isEqualTo("tuplock compare -f 'it'\\''s mine.sql'");
    }

    private static void assertRefused(String text, String words) {
        assertThatThrownBy(() -> ResultsJson.parse("r.json", text))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(words);
    }

    private static Result result(String variant, double tps, int runs) {
        Map<String, Long> counters = Map.of("heap_update", 125L, "tm_updated", 25L, "epq_recheck", 25L);
        return MadeUp.result(variant, runs, i -> MadeUp.run(tps + i, counters, Map.of(Run.WORK, 1.5), Map.of(), 1));
    }
}
