package io.tuplock.internal.text;

import static org.assertj.core.api.Assertions.assertThat;

import io.tuplock.internal.document.Document;
import io.tuplock.internal.results.CostCase;
import io.tuplock.internal.results.MadeUp;
import io.tuplock.internal.results.Result;
import io.tuplock.internal.results.Results.Group;
import io.tuplock.internal.results.Run;
import io.tuplock.internal.statistics.Estimate;
import io.tuplock.internal.statistics.Verdict;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VerdictTextTest {
    private final Result master = result("master", i -> run(10_000 + i, 50, 50 + 10 * i));

    @Test
    void aResolvedChangeWithinTheToleranceKeepsItsSign() {
        assertThat(VerdictText.sentence(steady("mine", 10_050), master, 0.7))
                .startsWith("mine is the same as master, within 0.7%, though slightly faster (+0.50%");
        assertThat(VerdictText.sentence(steady("mine", 10_000), master, 0.7)).doesNotContain("though");
    }

    @Test
    void noiseIsNotGivenAsAReason() {
        Result lessWork = judged("mine", i -> run(11_000 + i, 48, 135 - 10 * i));
        Result unexplained = judged("mine", i -> run(11_000 + i, 50, 135 - 10 * i));

        assertThat(WhyText.sentence(lessWork, master)).hasValue("A transaction takes 7.00 us less: work -2.00.");
        assertThat(WhyText.sentence(unexplained, master).orElseThrow()).endsWith("stands out from the noise.");
    }

    @Test
    void theRemedyLiftsTheLimitOnRounds() {
        Result noisy = judged("mine", i -> run(9_550 + 100 * i, 50, 50));

        assertThat(VerdictText.remedy(group(noisy), 0.7).orElseThrow())
                .contains("--precision 0.35%, without --rounds.");
    }

    @ParameterizedTest
    @CsvSource({"rate, 10000, --rate", "think, 1ms, --think", "hold, 50us, --hold", "sleeps, true, sleep"})
    void underACapNothingIsTheSame(String setting, String value, String named) {
        Result capped = master.withSettings(Map.of(setting, value));

        assertThat(steady("mine", 10_000).against(capped, 1, 0.7).withheld()).contains(named);
        assertThat(steady("mine", 10_000).against(capped, 1, 0.7).verdict()).isEqualTo(Verdict.UNRESOLVED);
        assertThat(steady("mine", 9000).against(capped, 1, 0.7).verdict()).isEqualTo(Verdict.SLOWER);
    }

    @ParameterizedTest
    @CsvSource({"9, 9, UNRESOLVED", "10, 10, FASTER", "50, 0, FASTER"})
    void aCaseAboutConflictsHasNoVerdictWithTooFew(long ofMaster, long ofMine, Verdict expected) {
        Result baseline = conflicting("master", 10_000, ofMaster).withSettings(Map.of("least-conflicts", "10"));

        assertThat(conflicting("mine", 12_000, ofMine).against(baseline, 1, 0.7).verdict())
                .isEqualTo(expected);
    }

    private static Result conflicting(String variant, double tps, long percent) {
        Map<String, Long> counters = Map.of("rows_updated", 100L, "tm_updated", percent);
        return result(variant, i -> MadeUp.run(tps + i, counters, Map.of(), Map.of(), 50));
    }

    @Test
    void runsThatAreAllAlikeGiveNoVerdict() {
        Result one = result("master", i -> run(10_000, 50, 50));

        assertThat(result("mine", i -> run(11_000, 50, 50)).against(one, 1, 0.7).withheld())
                .contains("too short");
    }

    @Test
    void theBestOfSeveralIsNamedOnlyIfItIsAheadOfAll() {
        Result noisy = judged("noisy", i -> run(11_950 + (i % 2 == 0 ? 300 : -300), 50, 50));

        assertThat(VerdictText.afterwords(new Group(List.of(master, steady("a", 11_000), steady("b", 12_000))), 0.7))
                .contains("b is the fastest of them all.");
        assertThat(VerdictText.afterwords(new Group(List.of(master, noisy, steady("b", 12_000))), 0.7)
                        .get(0))
                .contains("not shown to be ahead of noisy");
    }

    @Test
    void aSensitivityRunSpeaksOnlyOfTheVariantsThatItTried() {
        Group merged = new Group(List.of(master, steady("untried", 11_000), steady("tried", 11_000)));
        List<CostCase> cases = List.of(new CostCase(
                CostCase.Kind.HALVED,
                master.workload(),
                master.settings(),
                "tried",
                "pin",
                1,
                new Estimate(10, 9, 11),
                Verdict.FASTER,
                List.of()));

        assertThat(CostCaseText.conclusions(merged, cases)).containsExactly("tried: 'faster' survives in 1 of 1 case.");
        assertThat(new Document()
                        .table(CostCaseText.tables(merged, cases).get(0))
                        .plain())
                .contains("tried", "+10.00% faster")
                .doesNotContain("untried");
    }

    private Group group(Result contender) {
        return new Group(List.of(master, contender));
    }

    private Result steady(String variant, double tps) {
        return judged(variant, i -> run(tps + i, 50, 50));
    }

    private Result judged(String variant, IntFunction<Run> runs) {
        return result(variant, runs).against(master, 1, 0.7);
    }

    private static Result result(String variant, IntFunction<Run> runs) {
        return MadeUp.result(variant, 10, runs);
    }

    private static Run run(double tps, double work, double runQueue) {
        Map<String, Double> split = Map.of(Run.WORK, work, Run.RUN_QUEUE, runQueue);
        return MadeUp.run(tps, Map.of(), split, Map.of(), 1);
    }
}
