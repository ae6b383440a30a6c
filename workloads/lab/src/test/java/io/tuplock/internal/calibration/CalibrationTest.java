package io.tuplock.internal.calibration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.tuplock.internal.cost.CostProfile;
import io.tuplock.internal.runtime.Step;
import java.util.LinkedHashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;

class CalibrationTest {
    @Test
    void everyStepIsPricedByOneRung() {
        assertThat(Rung.LADDER.stream().flatMap(rung -> rung.steps().stream()))
                .containsExactlyInAnyOrder(Step.values());
    }

    /** The machine is the model itself, with each rung's steps off by a factor that the ladder is not told. */
    @Test
    void theLadderFindsTheCostsOfAKnownMachine() {
        CostProfile truth = CostProfile.postgres();
        double factor = 0.5;
        for (Rung rung : Rung.LADDER) {
            factor += 0.1;
            for (Step step : rung.steps()) {
                truth = truth.with(step.label(), factor * truth.nanos(step));
            }
        }
        Map<Rung, Double> timed = new LinkedHashMap<>();
        for (Rung rung : Rung.LADDER) {
            timed.put(rung, Calibration.modelled(rung, truth));
        }

        CostProfile found = Calibration.solve(CostProfile.postgres(), timed);

        for (Step step : Step.values()) {
            assertThat(found.nanos(step)).as(step.label()).isCloseTo(truth.nanos(step), withinPercentage(5));
        }
    }
}
