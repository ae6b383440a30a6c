package io.tuplock.internal.sim;

import static io.tuplock.internal.runtime.WaitEvent.BUFFER_CONTENT;
import static io.tuplock.internal.runtime.WaitEvent.PG_SLEEP;
import static io.tuplock.internal.sim.Story.work;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.tuplock.internal.runtime.Latch;
import io.tuplock.internal.runtime.LatchKind;
import org.junit.jupiter.api.Test;

class SimLatchTest {
    private static final boolean SHARED = false;
    private static final boolean EXCLUSIVE = true;

    private Story story;
    private Latch latch;

    private void machine(String... costs) {
        story = new Story(8, costs);
        latch = story.runtime.newLatch(LatchKind.PAGE, 0);
    }

    /** Sleeps have no jitter, so each backend comes and goes exactly when the story says. */
    private SimProc visit(String name, boolean exclusive, long arrival, long hold) {
        return story.backend(name, proc -> {
            proc.sleep(PG_SLEEP, arrival);
            if (exclusive) {
                latch.acquireExclusive(proc);
            } else {
                latch.acquireShared(proc);
            }
            story.log.add(name + "@" + proc.nanoTime() / 1000);
            proc.sleep(PG_SLEEP, hold);
            if (exclusive) {
                latch.releaseExclusive(proc);
            } else {
                latch.releaseShared(proc);
            }
        });
    }

    @Test
    void aSharedRequestPassesAnExclusiveOneThatWaits() {
        machine();
        visit("reader", SHARED, 0, 10_000);
        SimProc writer = visit("writer", EXCLUSIVE, 1000, 0);
        visit("late reader", SHARED, 2000, 20_000);
        story.runtime.join();

        assertThat(story.log).containsExactly("reader@0", "late reader@2", "writer@22");
        assertThat(writer.timeSplit().waitNanos(BUFFER_CONTENT)).isEqualTo(21_000);
    }

    @Test
    void sharedSleepersWakeTogetherWhereverTheyStand() {
        machine();
        visit("holder", EXCLUSIVE, 0, 10_000);
        visit("s1", SHARED, 1000, 5000);
        visit("x1", EXCLUSIVE, 2000, 5000);
        visit("s2", SHARED, 3000, 5000);
        visit("x2", EXCLUSIVE, 4000, 5000);
        story.runtime.join();

        assertThat(story.log).containsExactly("holder@0", "s1@10", "s2@10", "x1@15", "x2@20");
    }

    @Test
    void aNewcomerBargesInWhileTheSleeperWakesAndTheSleeperGoesToTheBack() {
        machine("wake_call=100000");
        visit("holder", EXCLUSIVE, 0, 10_000);
        visit("first", EXCLUSIVE, 1000, 0);
        visit("second", EXCLUSIVE, 2000, 0);
        visit("newcomer", EXCLUSIVE, 20_000, 500_000);
        story.runtime.join();

        assertThat(story.log)
                .map(entry -> entry.replaceAll("@.*", ""))
                .containsExactly("holder", "newcomer", "second", "first");
    }

    @Test
    void nobodyElseIsWokenUntilTheWokenOneHasTriedAgain() {
        machine("wake_call=100000");
        visit("holder", EXCLUSIVE, 0, 10_000);
        visit("first", EXCLUSIVE, 1000, 0);
        visit("second", EXCLUSIVE, 2000, 0);
        SimProc newcomer = visit("newcomer", EXCLUSIVE, 20_000, 1000);
        story.runtime.join();

        assertThat(newcomer.timeSplit().workNanos()).isZero();
    }

    @Test
    void theReleaserPaysForEachSleeper() {
        machine("wake_call=1000");
        SimProc holder = visit("holder", EXCLUSIVE, 0, 10_000);
        for (int i = 0; i < 5; i++) {
            visit("reader", SHARED, 1000, 0);
        }
        story.runtime.join();

        assertThat(holder.timeSplit().workNanos()).isCloseTo(5000, withinPercentage(10));
    }

    @Test
    void aLatchStaysHeldForTheWorkChargedUnderIt() {
        machine();
        story.backend("holder", proc -> {
            latch.acquireExclusive(proc);
            work(proc, 1000);
            latch.releaseExclusive(proc);
        });
        story.backend("other", proc -> {
            proc.sleep(PG_SLEEP, 500);
            story.log.add("at 500: " + latch.tryAcquireExclusive(proc));
            proc.sleep(PG_SLEEP, 1000);
            story.log.add("at 1500: " + latch.tryAcquireExclusive(proc));
        });
        story.runtime.join();

        assertThat(story.log).containsExactly("at 500: false", "at 1500: true");
    }

    @Test
    void aScanPaysForTheLatchsLineAndForEachChangeThatItsCoreMissed() {
        machine("cache_line_transfer=1000", "cache_line_overlapped=300");
        SimProc reader = story.backend("reader", proc -> {
            update(proc);
            proc.sleep(PG_SLEEP, 100_000);
            proc.resetTimeSplit();
            for (int scan = 0; scan < 2; scan++) {
                latch.acquireShared(proc);
                latch.beforeWalk(proc);
                latch.releaseShared(proc);
            }
        });
        story.backend("writer", proc -> {
            work(proc, 1000);
            for (int i = 0; i < 3; i++) {
                update(proc);
                latch.acquireExclusive(proc);
                latch.releaseExclusive(proc);
            }
        });
        story.runtime.join();

        assertThat(reader.timeSplit().workNanos()).isCloseTo(1000 + 1000 + 2 * 300, withinPercentage(10));
    }

    @Test
    void aLookupPaysForTheMappingLockOnlyAfterAnotherCoresLookup() {
        machine("cache_line_transfer=1000");
        story.backend("first", latch::beforeLookup);
        SimProc second = story.backend("second", proc -> {
            proc.sleep(PG_SLEEP, 1000);
            latch.beforeLookup(proc);
            latch.beforeLookup(proc);
        });
        story.runtime.join();
        assertThat(second.timeSplit().workNanos()).isCloseTo(1000, withinPercentage(10));
    }

    @Test
    void anExclusivePassWaitsForTheHolder() {
        machine();
        visit("holder", SHARED, 0, 10_000);
        SimProc passer = story.backend("passer", proc -> {
            proc.sleep(PG_SLEEP, 1000);
            latch.pass(proc, EXCLUSIVE);
        });
        story.runtime.join();
        assertThat(passer.timeSplit().waitNanos(BUFFER_CONTENT)).isEqualTo(9000);
    }

    private void update(SimProc proc) {
        latch.acquireExclusive(proc);
        latch.markDirty(1);
        latch.releaseExclusive(proc);
    }
}
