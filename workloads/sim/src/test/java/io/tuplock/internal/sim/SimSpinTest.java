package io.tuplock.internal.sim;

import static io.tuplock.internal.runtime.WaitEvent.TUPLE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.tuplock.internal.runtime.Proc;
import org.junit.jupiter.api.Test;

class SimSpinTest {
    @Test
    void aSpinIsWorkUntilItsWakeWhichCostsTheWakerNothing() {
        Story story = new Story(2, "wake_call=50000");
        SimProc spinner = story.backend("spinner", proc -> proc.spin(TUPLE, 100_000, Proc.NO_DEADLINE));
        SimProc waker = story.backend("waker", proc -> {
            proc.work(20_000);
            spinner.wake();
        });
        story.runtime.join();

        assertThat(spinner.timeSplit().workNanos()).isCloseTo(20_000, withinPercentage(15));
        assertThat(waker.timeSplit().workNanos()).isCloseTo(20_000, withinPercentage(15));
    }

    @Test
    void aSpinnerKeepsTheOnlyCoreFromItsWaker() {
        Story story = new Story(1, "time_slice=1000000");
        SimProc spinner = story.backend("spinner", proc -> proc.spin(TUPLE, 100_000, Proc.NO_DEADLINE));
        SimProc waker = story.backend("waker", proc -> spinner.wake());
        story.runtime.join();

        assertThat(waker.timeSplit().runQueueNanos()).isCloseTo(100_000, withinPercentage(5));
    }

    @Test
    void timeWithoutTheCoreIsNoPartOfASpin() {
        Story story = new Story(1, "time_slice=10000");
        SimProc spinner = story.backend("spinner", proc -> proc.spin(TUPLE, 100_000, Proc.NO_DEADLINE));
        story.backend("rival", proc -> proc.work(1_000_000));
        story.runtime.join();

        assertThat(spinner.timeSplit().workNanos()).isGreaterThanOrEqualTo(95_000);
    }
}
