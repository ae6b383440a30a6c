package io.tuplock.internal.sim;

import static io.tuplock.internal.runtime.Proc.NO_DEADLINE;
import static io.tuplock.internal.runtime.WaitEvent.BUFFER_CONTENT;
import static io.tuplock.internal.runtime.WaitEvent.PG_SLEEP;
import static io.tuplock.internal.runtime.WaitEvent.TUPLE;
import static io.tuplock.internal.sim.Story.work;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.tuplock.internal.runtime.Latch;
import io.tuplock.internal.runtime.LatchKind;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SchedulerTest {
    private static final String SLICE = "time_slice=1000000";

    /** Two tasks start together, and the one that runs first is owed nothing when it sleeps at once. */
    @Test
    void aWokenTaskThatIsOwedTimeTakesTheCoreInTheMiddleOfWork() {
        Story story = new Story(1, SLICE);
        SimProc sleeper = story.backend("sleeper", proc -> {
            proc.sleep(PG_SLEEP, 10_000);
            work(proc, 1);
            proc.park(TUPLE, NO_DEADLINE);
            story.log.add("sleeper");
        });
        story.backend("waker", proc -> {
            work(proc, 1_500_000);
            sleeper.wake();
            work(proc, 100_000);
            proc.nanoTime();
            story.log.add("waker");
        });
        story.runtime.join();

        assertThat(story.log).containsExactly("sleeper", "waker");
    }

    @Test
    void aWokenTaskThatIsOwedNothingWaitsForTheSliceToEnd() {
        Story story = new Story(1, SLICE);
        SimProc sleeper = story.backend("sleeper", proc -> proc.sleep(PG_SLEEP, 100_000));
        story.backend("worker", proc -> work(proc, 5_000_000));
        story.runtime.join();

        assertThat(sleeper.timeSplit().runQueueNanos()).isEqualTo(900_000);
    }

    @Test
    void aReaderThatLosesItsCoreKeepsItsPageLocked() {
        Story story = new Story(1, "time_slice=1000");
        Latch page = story.runtime.newLatch(LatchKind.PAGE, 0);
        story.backend("reader", proc -> {
            page.acquireSharedToScan(proc);
            work(proc, 10_000);
            page.releaseShared(proc);
        });
        SimProc writer = story.backend("writer", proc -> {
            work(proc, 500);
            page.acquireExclusive(proc);
            page.releaseExclusive(proc);
        });
        story.runtime.join();

        assertThat(writer.timeSplit().waitNanos(BUFFER_CONTENT)).isCloseTo(9000, withinPercentage(12));
    }

    @Test
    void tasksThatNeverSleepSpreadOverCoresThatFallIdle() {
        Story story = new Story(2, "time_slice=10000", "migration_cost=1e9");
        for (int nanos : new int[] {1_000_000, 100, 1_000_000}) {
            story.backend("backend", proc -> work(proc, nanos));
        }
        story.runtime.join();

        assertThat(story.runtime.nanoTime()).isCloseTo(1_000_000, withinPercentage(12));
    }

    @Test
    void aLoneClientOnIdleCoresMakesFourSwitchesForEachRoundTrip() {
        Story story = new Story(2, "client_round_trip=1000", "server_round_trip=1000");
        story.backend("backend", proc -> {
            for (int i = 0; i < 100; i++) {
                proc.roundTrip();
            }
        });
        story.runtime.join();

        assertThat(story.runtime.contextSwitches()).isCloseTo(400, withinPercentage(1));
    }

    @ParameterizedTest
    @CsvSource({"2, 1000", "4, 1200", "7, 1500", "30, 2000"})
    void workIsSlowerTheMoreTasksTakeTurnsUpToALimit(int tasks, long nanos) {
        assertThat(nanosPerTurn(tasks, proc -> work(proc, 1000))).isCloseTo(nanos, withinPercentage(2));
    }

    @Test
    void aSenderPaysToInterruptAnotherCoreButNotItsOwn() {
        assertThat(workOfRoundTrips(2) - workOfRoundTrips(1)).isCloseTo(100 * 5000, withinPercentage(5));
    }

    private static long workOfRoundTrips(int cores) {
        Story story = new Story(
                cores,
                "client_round_trip=1000",
                "server_round_trip=1000",
                "interrupt_idle_core=5000",
                "wake_idle_core=1000");
        SimProc backend = story.backend("backend", proc -> {
            for (int i = 0; i < 100; i++) {
                proc.roundTrip();
            }
        });
        story.runtime.join();
        return backend.timeSplit().workNanos();
    }

    @Test
    void aLoadFadesByHalfIn32Milliseconds() {
        LoadAverage load = new LoadAverage();
        load.step(1000, 0);
        for (long now = 0; now < 32_000_000; now += 1_000_000) {
            load.at(now);
        }
        assertThat(load.at(32_000_000)).isCloseTo(500, withinPercentage(1));
    }

    @Test
    void onlyTheFirstStretchIsCold() {
        assertThat(nanosPerTurn(30, proc -> work(proc, 10_000))).isCloseTo(12_000, withinPercentage(2));
    }

    @Test
    void workThatGoesByTheClockIsNeverCold() {
        assertThat(nanosPerTurn(30, proc -> proc.work(1000))).isCloseTo(1000, withinPercentage(2));
    }

    /** Tasks on one core wake each other in a ring. */
    private static long nanosPerTurn(int tasks, Consumer<SimProc> turn) {
        int laps = 100;
        Story story = new Story(1, "cold_span=2000", "cold_per_task=200", "cold_limit=2000");
        SimProc[] ring = new SimProc[tasks];
        for (int i = 0; i < tasks; i++) {
            int next = (i + 1) % tasks;
            ring[i] = story.backend("backend " + i, proc -> {
                for (int lap = 0; lap < laps; lap++) {
                    proc.park(TUPLE, NO_DEADLINE);
                    turn.accept(proc);
                    ring[next].wake();
                }
            });
        }
        ring[0].wake();
        story.runtime.join();
        return story.runtime.nanoTime() / laps / tasks;
    }
}
