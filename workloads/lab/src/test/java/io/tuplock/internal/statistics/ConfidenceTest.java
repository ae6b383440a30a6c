package io.tuplock.internal.statistics;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConfidenceTest {
    private static final Confidence THREE_ARMS = new Confidence(6, 3);

    private final Random random = new Random(1);

    /** Student's interval, looked at so often, misses in about a third of the families. */
    @Test
    void threeIntervalsAllHoldNineteenTimesInTwentyHoweverOftenOneLooks() {
        int families = 400;
        long missed = IntStream.range(0, families)
                .filter(family -> {
                    List<Double> baseline = draw(100, 100, 3);
                    return IntStream.range(0, 3)
                            .mapToObj(arm -> draw(100, 105, 6))
                            .anyMatch(arm -> IntStream.rangeClosed(6, 100)
                                    .mapToObj(rounds -> change(baseline.subList(0, rounds), arm))
                                    .anyMatch(change -> change.low() > 5 || change.high() < 5));
                })
                .count();

        assertThat((double) missed / families).isBetween(0.005, 0.05);
    }

    @Test
    void whatARoundsRunsHaveInCommonCancels() {
        List<Double> tables = draw(10, 100, 20);

        Estimate change = change(
                tables,
                tables.stream()
                        .map(tps -> 1.01 * tps + random.nextGaussian(0, 0.01))
                        .toList());

        assertThat(change.low()).isBetween(0.9, 1.0);
        assertThat(change.high()).isBetween(1.0, 1.1);
    }

    @Test
    void theRoundsChosenForAMarginAreTheFewestThatReachIt() {
        int rounds = THREE_ARMS.roundsFor(0.5, new Sample(10, 0, 4));

        assertThat(THREE_ARMS.margin(new Sample(rounds, 0, 4))).isLessThanOrEqualTo(0.5);
        assertThat(THREE_ARMS.margin(new Sample(rounds - 1, 0, 4))).isGreaterThan(0.5);
    }

    @ParameterizedTest
    @CsvSource({"0.1,0.6,SAME", "-0.7,0.7,SAME", "0.1,0.8,FASTER", "-3,-0.1,SLOWER", "-0.1,0.8,UNRESOLVED"})
    void theToleranceIsJudgedBeforeTheSign(double low, double high, Verdict expected) {
        assertThat(Verdict.of(new Estimate((low + high) / 2, low, high), 0.7)).isEqualTo(expected);
    }

    private static Estimate change(List<Double> baseline, List<Double> arm) {
        return Ratio.of(baseline, arm, Double::doubleValue, THREE_ARMS)
                .orElseThrow()
                .estimate(THREE_ARMS);
    }

    private List<Double> draw(int runs, double mean, double deviation) {
        return DoubleStream.generate(() -> random.nextGaussian(mean, deviation))
                .limit(runs)
                .boxed()
                .toList();
    }
}
