package io.tuplock.internal.statistics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ChangeTest {
    private final Random random = new Random(1);

    @Test
    void anIntervalAgreesWithStudentsTable() {
        // Each mean has a relative error of 1%, and t(0.975, 18) is 2.101.
        Change change = Change.between(new Sample(10, 100, 10), new Sample(10, 200, 40), 1);

        assertThat(change.percent()).isEqualTo(100);
        assertThat(change.high()).isCloseTo(200 * Math.exp(2.101 * Math.sqrt(2) / 100) - 100, within(0.001));
        assertThat(new Sample(10, 100, 10).margin()).isCloseTo(2.262, within(0.001));
    }

    @Test
    void threeIntervalsAgainstOneBaselineAllHoldNineteenTimesInTwenty() {
        int families = 2000;
        int held = 0;
        for (int family = 0; family < families; family++) {
            Sample baseline = draw(10, 100, 3);
            boolean allHold = IntStream.range(0, 3)
                    .mapToObj(arm -> Change.between(baseline, draw(10, 105, 6), 3))
                    .allMatch(change -> change.low() <= 5 && 5 <= change.high());
            held += allHold ? 1 : 0;
        }
        assertThat((double) held / families).isBetween(0.94, 0.97);
    }

    @Test
    void theRunsChosenForAPrecisionAreTheFewestThatReachIt() {
        int runs = Change.runsFor(0.5, new Sample(10, 100, 4), new Sample(10, 100, 4), 3);

        Sample enough = new Sample(runs, 100, 4);
        Sample oneFewer = new Sample(runs - 1, 100, 4);
        assertThat(Change.between(enough, enough, 3).high()).isLessThanOrEqualTo(0.5);
        assertThat(Change.between(oneFewer, oneFewer, 3).high()).isGreaterThan(0.5);
    }

    @ParameterizedTest
    @CsvSource({"0.1,0.6,SAME", "-0.7,0.7,SAME", "0.1,0.8,FASTER", "-3,-0.1,SLOWER", "-0.1,0.8,UNRESOLVED"})
    void theToleranceIsJudgedBeforeTheSign(double low, double high, Verdict expected) {
        assertThat(Verdict.of(new Change((low + high) / 2, low, high), 0.7)).isEqualTo(expected);
    }

    private Sample draw(int runs, double mean, double deviation) {
        return Sample.of(DoubleStream.generate(() -> random.nextGaussian(mean, deviation))
                .limit(runs)
                .toArray());
    }
}
