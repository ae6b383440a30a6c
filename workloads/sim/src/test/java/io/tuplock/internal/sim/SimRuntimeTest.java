package io.tuplock.internal.sim;

import static io.tuplock.internal.runtime.Proc.NO_DEADLINE;
import static io.tuplock.internal.runtime.WaitEvent.AUTOVACUUM_MAIN;
import static io.tuplock.internal.runtime.WaitEvent.CLIENT_READ;
import static io.tuplock.internal.runtime.WaitEvent.PG_SLEEP;
import static io.tuplock.internal.runtime.WaitEvent.TUPLE;
import static io.tuplock.internal.sim.Story.work;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.tuplock.internal.io.BadInputException;
import io.tuplock.internal.runtime.Latch;
import io.tuplock.internal.runtime.LatchKind;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class SimRuntimeTest {
    @Test
    void backendsBeyondTheCoresWaitInTheRunQueue() {
        Story story = new Story(2);
        story.backend("a", proc -> work(proc, 1000));
        story.backend("b", proc -> work(proc, 5000));
        SimProc third = story.backend("c", proc -> work(proc, 1000));
        story.runtime.join();

        assertThat(third.timeSplit().runQueueNanos()).isCloseTo(1000, withinPercentage(10));
        assertThat(story.runtime.nanoTime()).isCloseTo(5000, withinPercentage(10));
    }

    @Test
    void aBackendThatNeverSleepsLosesItsCoreWhenItsSliceEnds() {
        Story story = new Story(1, "time_slice=2250");
        for (String name : List.of("a", "b")) {
            story.backend(name, proc -> {
                while (proc.nanoTime() < 11_000) {
                    story.log.add(name);
                    work(proc, 1000);
                }
            });
        }
        story.runtime.join();

        assertThat(String.join("", story.log)).startsWith("aaabbbaabb");
    }

    @Test
    void aWakeThatComesFirstIsKeptForOnePark() {
        Story story = new Story(2);
        SimProc sleeper = story.backend("sleeper", proc -> {
            work(proc, 1000);
            proc.park(TUPLE, NO_DEADLINE);
            proc.park(TUPLE, 7000);
        });
        story.backend("waker", proc -> sleeper.wake());
        story.runtime.join();

        assertThat(story.runtime.nanoTime()).isEqualTo(7000);
    }

    @Test
    void aSleeperOnAnIdleCoreRunsAfterTheCallTheCoresWakingAndTheSwitch() {
        Story story = new Story(
                2, "wake_call=1000", "interrupt_idle_core=2000", "wake_idle_core=2000", "context_switch=1000");
        SimProc sleeper = story.backend("sleeper", proc -> proc.park(TUPLE, NO_DEADLINE));
        long[] wokenAt = new long[1];
        SimProc waker = story.backend("waker", proc -> {
            work(proc, 50_000);
            wokenAt[0] = proc.nanoTime();
            proc.resetTimeSplit();
            sleeper.wake();
        });
        story.runtime.join();

        assertThat(story.runtime.nanoTime() - wokenAt[0]).isCloseTo(6000, withinPercentage(10));
        assertThat(waker.timeSplit().workNanos()).isCloseTo(3000, withinPercentage(10));
    }

    @Test
    void bothSidesPayForASignalOnlyIfItEndsASleep() {
        Story story = new Story(2, "wake_by_signal=2000");
        SimProc sleeper = story.backend("sleeper", proc -> proc.park(TUPLE, NO_DEADLINE));
        SimProc waker = story.backend("waker", proc -> {
            proc.sleep(PG_SLEEP, 1000);
            sleeper.wake();
            sleeper.wake();
        });
        story.runtime.join();

        assertThat(waker.timeSplit().workNanos()).isCloseTo(1000, withinPercentage(10));
        assertThat(sleeper.timeSplit().workNanos()).isCloseTo(1000, withinPercentage(10));
    }

    @Test
    void onlyTheFirstSleepOfARequestOnAHeavyweightLockCostsMore() {
        Story story = new Story(2, "first_sleep=10000");
        SimProc sleeper = story.backend("sleeper", proc -> {
            for (int request = 0; request < 2; request++) {
                proc.roundTrip();
                proc.sleep(TUPLE, 50_000);
                proc.sleep(TUPLE, 50_000);
            }
            proc.roundTrip();
            proc.sleep(PG_SLEEP, 50_000);
        });
        story.runtime.join();

        assertThat(sleeper.timeSplit().workNanos()).isCloseTo(20_000, withinPercentage(10));
    }

    @Test
    void timersFireInOrderWhateverWasCancelled() {
        Story story = new Story(1);
        SplittableRandom random = new SplittableRandom(1);
        List<Long> expected = new ArrayList<>();
        List<Long> fired = new ArrayList<>();
        List<SimProc> cancelled = new ArrayList<>();
        for (int i = 0; i < 60; i++) {
            long deadline = random.nextLong(1, 1000);
            SimProc sleeper = story.backend("sleeper", proc -> {
                proc.park(TUPLE, deadline);
                fired.add(proc.nanoTime());
            });
            expected.add(i % 3 == 0 ? 0 : deadline);
            if (i % 3 == 0) {
                cancelled.add(sleeper);
            }
        }
        story.backend("waker", proc -> cancelled.forEach(SimProc::wake));
        story.runtime.join();

        assertThat(fired).isEqualTo(expected.stream().sorted().toList());
    }

    @Test
    void aRoundTripTakesTheServersWorkTheClientsAndTheThinking() {
        Story story = new Story(2, "server_round_trip=2000", "client_round_trip=1000");
        SimProc backend = story.backend("backend", proc -> {
            for (int i = 0; i < 1000; i++) {
                proc.roundTrip(500);
            }
        });
        story.runtime.join();

        assertThat(backend.timeSplit().workNanos()).isCloseTo(2_000_000, withinPercentage(1));
        assertThat(backend.timeSplit().waitNanos(CLIENT_READ)).isCloseTo(1_500_000, withinPercentage(1));
        assertThat(backend.timeSplit().totalNanos()).isEqualTo(story.runtime.nanoTime());
        assertThat(story.runtime.clientThreadLoad()).isCloseTo(1 / 3.5, withinPercentage(1));
    }

    @Test
    void aStallSaysWhoWaitsForWhomThoughAutovacuumNapsOn() {
        Story story = new Story(2);
        Latch page = story.runtime.newLatch(LatchKind.PAGE, 7);
        story.runtime.onStall(() -> "alice wants tuple (0,1)");
        story.backend("alice", proc -> {
            page.acquireExclusive(proc);
            try {
                proc.park(TUPLE, NO_DEADLINE);
            } finally {
                page.releaseExclusive(proc);
                story.log.add("unwound");
            }
        });
        story.backend("bob", page::acquireShared);
        story.backend("autovacuum", proc -> {
            while (story.log.isEmpty()) {
                proc.sleep(AUTOVACUUM_MAIN, 1000);
            }
        });

        assertThatThrownBy(story.runtime::join)
                .isInstanceOf(StallException.class)
                .hasMessageContaining("alice waits on Lock:tuple")
                .hasMessageContaining("bob waits on LWLock:BufferContent for PAGE latch 7, held by alice")
                .hasMessageEndingWith("alice wants tuple (0,1)");
        assertThat(story.log).containsExactly("unwound");
    }

    @Test
    void aFailureEndsTheRunAtOnce() {
        Story story = new Story(2);
        story.backend("endless", proc -> {
            while (story.log.isEmpty()) {
                proc.sleep(PG_SLEEP, 1000);
            }
        });
        story.backend("failing", proc -> {
            throw new ArithmeticException();
        });

        assertThatThrownBy(story.runtime::join).isInstanceOf(ArithmeticException.class);
    }

    @Test
    void aProcTakesNoTimeOutsideItsBodyAndCanStartAgain() {
        Story story = new Story(1);
        SimProc proc = story.backend("backend", self -> self.sleep(PG_SLEEP, 100));
        work(proc, 1000);
        story.runtime.join();
        work(proc, 1000);
        story.runtime.start(proc, () -> proc.sleep(PG_SLEEP, 100));
        story.runtime.join();

        assertThat(proc.nanoTime()).isEqualTo(200);
    }

    @Test
    void virtualTimeHasALimit() {
        Story story = new Story(1);
        story.backend(
                "sleeper", proc -> proc.sleep(PG_SLEEP, Duration.ofDays(101).toNanos()));

        assertThatThrownBy(story.runtime::join)
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("100 days");
    }
}
