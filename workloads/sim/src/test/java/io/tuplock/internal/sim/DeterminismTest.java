package io.tuplock.internal.sim;

import static org.assertj.core.api.Assertions.assertThat;

import io.tuplock.internal.coroutine.CoroutineGroup;
import io.tuplock.internal.cost.CostProfile;
import io.tuplock.internal.runtime.Latch;
import io.tuplock.internal.runtime.LatchKind;
import io.tuplock.internal.runtime.Step;
import io.tuplock.internal.runtime.WaitEvent;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.condition.JRE;

class DeterminismTest {
    /** Fixed prices, so that the pinned history below changes only when the model does. */
    private static final CostProfile COSTS = CostProfile.free()
            .with("page_lock", 10)
            .with("update_row", 900)
            .with("scan_version", 4.5)
            .with("cache_line_transfer", 50)
            .with("wake_call", 300)
            .with("sleep_call", 300)
            .with("context_switch", 300)
            .with("time_slice", 5000)
            .with("client_round_trip", 1000);

    @Test
    void aSeedGivesOneHistoryOnEveryJdk() {
        assertThat(history(1, 4, 12, new CoroutineGroup()).hashCode()).isEqualTo(-1187711948);
    }

    @Test
    @EnabledForJreRange(min = JRE.JAVA_21, disabledReason = "an older JDK would compare threads with threads")
    void continuationsGiveTheSameHistoryAsThreads() {
        assertThat(CoroutineGroup.hasContinuations()).isTrue();
        assertThat(history(1, 4, 12, new CoroutineGroup())).isEqualTo(history(1, 4, 12, CoroutineGroup.onThreads()));
    }

    @Test
    void runsOnThreadsDoNotDisturbOneAnother() {
        List<Long> expected = history(1, 4, 12, CoroutineGroup.onThreads());

        assertThat(IntStream.range(0, 3).parallel().mapToObj(i -> history(1, 4, 12, CoroutineGroup.onThreads())))
                .containsOnly(expected);
    }

    @Test
    void anotherSeedGivesAnother() {
        assertThat(history(2, 4, 12, new CoroutineGroup())).isNotEqualTo(history(1, 4, 12, new CoroutineGroup()));
    }

    @Test
    void timeNeverRunsBackOnALargeMachine() {
        assertThat(history(1, 256, 1000, new CoroutineGroup()))
                .hasSizeGreaterThanOrEqualTo(1000)
                .isSorted();
    }

    /** When each visit to one of three pages began. It also checks that no writer ever has company. */
    private static List<Long> history(long seed, int cores, int clients, CoroutineGroup coroutines) {
        SimRuntime runtime = new SimRuntime(new SimConfig(cores, 2, COSTS, seed), coroutines, true);
        List<Latch> pages = IntStream.range(0, 3)
                .mapToObj(page -> runtime.newLatch(LatchKind.PAGE, page))
                .toList();
        int[] inside = new int[pages.size()];
        List<Long> history = new ArrayList<>();
        for (int i = 0; i < clients; i++) {
            SimProc proc = runtime.newProc("client " + i);
            runtime.start(proc, () -> {
                for (int visit = 0; visit < 1200 / clients; visit++) {
                    int page = proc.random().nextInt(pages.size());
                    proc.roundTrip(proc.random().nextInt(2) * 100L);
                    pages.get(page).acquireShared(proc);
                    assertThat(inside[page]++).isNotNegative();
                    proc.charge(Step.SCAN_VERSION, 100);
                    history.add(proc.nanoTime());
                    inside[page]--;
                    pages.get(page).releaseShared(proc);

                    pages.get(page).acquireExclusive(proc);
                    assertThat(inside[page]--).isZero();
                    proc.charge(Step.UPDATE_ROW);
                    proc.park(WaitEvent.TUPLE, proc.nanoTime() + 10);
                    inside[page]++;
                    pages.get(page).releaseExclusive(proc);
                }
            });
        }
        runtime.join();
        return history;
    }
}
