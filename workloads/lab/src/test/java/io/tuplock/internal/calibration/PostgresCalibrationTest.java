package io.tuplock.internal.calibration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.tuplock.internal.cost.CostProfile;
import io.tuplock.internal.cost.MachineCost;
import io.tuplock.internal.runtime.Step;
import java.util.EnumMap;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PostgresCalibrationTest {
    private final Map<Probe, Double> timed = new EnumMap<>(Probe.class);

    PostgresCalibrationTest() {
        Stream.of(Probe.values()).forEach(probe -> timed.put(probe, 10_000.0));
        timed.putAll(Map.of(
                Probe.UPDATE, 30_000.0,
                Probe.BLOCK, 54_000.0,
                Probe.BLOCK_AMONG_FEW, 64_800.0,
                Probe.BLOCK_AMONG_MANY, 81_000.0,
                Probe.CACHE_LINE, 50.0,
                Probe.CACHE_LINE_IN_PROBES, 50.0));
    }

    @Test
    void theCostsAddUpToWhatWasTimed() {
        CostProfile costs = PostgresCalibration.solve(timed::get, 2);
        double roundTrip = Stream.of(MachineCost.SERVER_ROUND_TRIP, MachineCost.SLEEP_CALL, MachineCost.CONTEXT_SWITCH)
                .mapToDouble(costs::nanos)
                .sum();
        assertThat(roundTrip).isCloseTo(12_000, withinPercentage(1));
        assertThat(costs.nanos(Step.BIND)).isCloseTo(18_000 / 4.0, withinPercentage(1));
        assertThat(costs.nanos(MachineCost.COLD_FIRST) + 3 * costs.nanos(MachineCost.COLD_PER_TASK))
                .isCloseTo(0.2 * 30_000, withinPercentage(1));
        assertThat(costs.nanos(MachineCost.COLD_LIMIT)).isCloseTo(0.5 * 30_000, withinPercentage(1));
    }

    @Test
    void linesThatTheModelDoesNotFollowCostWhatTheyWouldUnderLoad() {
        double together = PostgresCalibration.solve(timed::get, 2).nanos(MachineCost.SHARED_REST);
        assertThat(together).as("less the lines that it follows").isBetween(8000.0, 9800.0);
        timed.put(Probe.CACHE_LINE, 200.0);
        assertThat(PostgresCalibration.solve(timed::get, 2).nanos(MachineCost.SHARED_REST))
                .isCloseTo(4 * together, withinPercentage(1));
    }
}
