package io.tuplock.internal.calibration;

import static org.assertj.core.api.Assertions.assertThat;

import io.tuplock.internal.cost.Cost;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What the figures are depends on the machine. That each probe ends and counts something does not. */
class MachineProbesTest {
    private static final Duration EACH = Duration.ofMillis(20);
    private static final List<String> OF_IDLE_CORES =
            List.of("cache_line_transfer", "interrupt_idle_core", "wake_idle_core");

    @Test
    void everyProbeGivesAFigure() {
        List<Cost> costs = MachineProbes.measure(EACH, true);

        assertThat(costs)
                .extracting(Cost::name)
                .doesNotHaveDuplicates()
                .containsAll(OF_IDLE_CORES)
                .contains("server_round_trip");
        assertThat(costs)
                .filteredOn(cost -> !cost.source().equals("derived"))
                .hasSize(6)
                .allMatch(cost -> cost.nanos() > 0);
    }

    @Test
    void aBusyMachineGivesNoFigureForIdleCores() {
        assertThat(MachineProbes.measure(EACH, false))
                .extracting(Cost::name)
                .contains("page_lock")
                .doesNotContainAnyElementsOf(OF_IDLE_CORES);
    }
}
