package io.tuplock.internal.text;

import static org.assertj.core.api.Assertions.assertThat;

import io.tuplock.internal.results.EngineKind;
import io.tuplock.internal.results.Experiment;
import io.tuplock.internal.results.Latency;
import io.tuplock.internal.results.Result;
import io.tuplock.internal.results.Results.Group;
import io.tuplock.internal.results.Run;
import io.tuplock.internal.statistics.Change;
import io.tuplock.internal.statistics.Verdict;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class VerdictTextTest {
    private final Result master = result("master", i -> run(10_000 + i, 50, 50 + 10 * i));

    @Test
    void aResolvedChangeWithinTheToleranceKeepsItsSign() {
        assertThat(VerdictText.sentence(steady("mine", 10_050), master, 0.7))
                .startsWith("mine is the same as master, within 0.7%, though slightly faster (+0.47%");
        assertThat(VerdictText.sentence(steady("mine", 10_000), master, 0.7)).doesNotContain("though");
    }

    @Test
    void noiseIsNotGivenAsAReason() {
        Result lessWork = judged("mine", i -> run(11_000 + i, 48, 45 + 10 * i));
        Result unexplained = judged("mine", i -> run(11_000 + i, 50, 45 + 10 * i));

        assertThat(WhyText.sentence(lessWork, master)).hasValue("A transaction takes 7.00 us less: work -2.00.");
        assertThat(WhyText.sentence(unexplained, master).orElseThrow()).endsWith("stands out from the noise.");
    }

    @Test
    void theRemedyLiftsTheLimitOnRounds() {
        Result noisy = judged("mine", i -> run(9_550 + 100 * i, 50, 50));

        assertThat(VerdictText.remedy(group(noisy), 0.7).orElseThrow())
                .endsWith("--precision 0.35%, without --rounds.");
    }

    @Test
    void aVerdictThatMeansLittleSaysSo() {
        Result mine = steady("mine", 10_000);
        Group paced = new Group(List.of(master.withSettings(Map.of("rate", "10000")), mine));
        Group tooShort = group(judged("mine", i -> run(10_000, 50, 50)));

        assertThat(Warnings.besideVerdict(group(mine))).isEmpty();
        assertThat(Warnings.besideVerdict(paced).orElseThrow()).contains("--rate");
        assertThat(Warnings.besideVerdict(tooShort).orElseThrow()).contains("too short");
    }

    @Test
    void aSensitivityRunSpeaksOnlyOfTheVariantsThatItTried() {
        Group merged = new Group(List.of(master, steady("untried", 11_000), steady("tried", 11_000)));
        List<Experiment> cases = List.of(new Experiment(
                Experiment.Kind.HALVED,
                "w",
                master.settings(),
                "tried",
                "pin",
                1,
                new Change(10, 9, 11),
                Verdict.FASTER,
                List.of()));

        assertThat(ExperimentText.conclusions(merged, cases))
                .containsExactly("tried: 'faster' survives in 1 of 1 case.");
        assertThat(ExperimentText.tables(merged, cases).get(0).plain())
                .contains("tried", "+10.00% faster")
                .doesNotContain("untried");
    }

    @Test
    void aWideIntervalDoesNotAgreeWithThePublication() {
        assertThat(LockInUpdateText.againstTheGain(new Change(2.7, 0.3, 5.1))).contains("cannot confirm");
        assertThat(LockInUpdateText.againstTheGain(new Change(5.5, 4.5, 6.5))).isEqualTo("we agree");
        assertThat(LockInUpdateText.againstTheGain(new Change(2, 1, 3))).contains("find less");
        assertThat(LockInUpdateText.againstTheGain(new Change(3, -1, 7))).contains("cannot say");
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
        return Result.of(
                EngineKind.SIM,
                "w",
                variant,
                50,
                Map.of(),
                IntStream.range(0, 10).mapToObj(runs).toList());
    }

    private static Run run(double tps, double work, double runQueue) {
        Map<String, Double> split = Map.of(Run.WORK, work, Run.RUN_QUEUE, runQueue);
        return new Run(
                0, 100, 0, 0, 1, tps, new Latency(1, 1, 1, 1, 1, 1), Map.of(), Map.of(), split, Map.of(), List.of());
    }
}
