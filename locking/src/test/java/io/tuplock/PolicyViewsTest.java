package io.tuplock;

import static io.tuplock.PoliciesTest.variant;
import static io.tuplock.Story.waits;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import io.tuplock.Story.Step;
import io.tuplock.internal.access.Internals;
import io.tuplock.internal.lmgr.LockKind;
import io.tuplock.internal.lmgr.Locker;
import io.tuplock.variant.Contender;
import io.tuplock.variant.Granting;
import io.tuplock.variant.LockRequest;
import io.tuplock.variant.Placement;
import io.tuplock.variant.Policies;
import io.tuplock.variant.Pruning;
import io.tuplock.variant.VariantRuntime;
import io.tuplock.variant.Waiting;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What each policy is shown, and what it is answered. */
class PolicyViewsTest {
    private static final Policies POSTGRES = Policies.postgres();
    private static final Duration MILLISECOND = Duration.ofMillis(1);

    private final List<String> seen = new ArrayList<>();

    @Test
    void aWaiterSeesWhatKindOfLockItAwaits() {
        Waiting looking = wait -> seen.add(wait.lockType() + " " + wait.isForRow());
        try (Story story = Story.keyed(variant(POSTGRES.withWaiting(looking)), 1)) {
            Session holder = story.begin("holder");
            holder.execute(story.add, 1, 1);
            holder.advisoryLock(1);

            waits(story.session("writer"), story.add, 1, 1);
            waits(story.begin("locker"), session -> session.advisoryLock(1));

            assertThat(seen).containsExactly("transactionid true", "advisory false");
        }
    }

    @Test
    void aTimedSleepEndsAtItsTimeOrAtTheGrantAndTheSearchCanTellWhichSleepItIs() {
        Waiting napping = wait -> IntStream.range(0, 3)
                .forEach(nap -> seen.add(
                        wait.sleep(2, MILLISECONDS) + " at " + wait.runtime().nanoTime() / 1_000_000 % 1000));
        try (Story story = Story.keyed(variant(POSTGRES.withWaiting(napping)), 1)) {
            Session holder = story.begin("holder");
            holder.execute(story.add, 1, 1);
            Step<Long> update = waits(story.session("waiter"), story.add, 1, 1);
            Locker locker = Internals.backend(update.session()).locker();

            story.runtime().pass(MILLISECOND.multipliedBy(3));
            assertThat(locker.timedWait()).isEqualTo(2);
            assertThat(locker.awaitedKind()).isEqualTo(LockKind.TRANSACTION);
            holder.commit();
            update.completes();

            assertThat(seen).containsExactly("false at 2", "true at 3", "true at 3");
            assertThat(locker.timedWait()).isZero();
            assertThat(locker.awaitedKind()).isNull();
            assertThat(locker.rowWaitNanos()).isEqualTo(3_000_000);
        }
    }

    @ParameterizedTest
    @CsvSource({"19, 1, variant.spins_won", "21, 0, variant.spins_lost"})
    void aSpinIsWonIfTheGrantComesInTime(int holdMicros, int timedWait, String counter) {
        try (Story story = Story.keyed("spin", 1)) {
            Session holder = story.begin("holder");
            holder.execute(story.add, 1, 1);
            Step<Long> update = waits(story.session("waiter"), story.add, 1, 1);
            story.runtime().pass(Duration.ofNanos(5000));
            Story.proc(update.session()).wake(); // A wake-up for nothing must not start the spin afresh, or end it.

            story.runtime().pass(Duration.ofNanos(1000L * holdMicros - 5000));
            assertThat(Internals.backend(update.session()).locker().timedWait()).isEqualTo(timedWait);
            holder.commit();
            update.completes();

            assertThat(update.session().counters().asMap().keySet())
                    .filteredOn(name -> name.startsWith("variant."))
                    .containsExactly(counter);
        }
    }

    @Test
    void aTransactionKnowsItsProcessItsNumberAndWhenItBegan() {
        List<Contender> blockers = new ArrayList<>();
        try (Story story =
                Story.keyed(variant(POSTGRES.withAges().withWaiting(wait -> blockers.addAll(wait.blockers()))), 1)) {
            Session holder = story.begin("holder");
            holder.commit();
            Duration began = story.now();
            holder.begin();
            holder.execute(story.add, 1, 1);
            story.runtime().stall(MILLISECOND);

            waits(story.session("waiter"), story.add, 1, 1);

            Contender blocker = blockers.get(0);
            assertThat(blocker)
                    .hasToString("transaction 2 of process "
                            + Internals.backend(holder).pid());
            assertThat(blocker.beganNanos()).isEqualTo(began.toNanos());
            assertThat(blocker.isOlderThan(blocker)).isFalse();
        }
    }

    @Test
    void aGrantIsRefusedIfItConflictsWithAnEarlierOne() {
        Granting lastFirst = queue -> {
            List<LockRequest> waiters = queue.waiters();
            Collections.reverse(waiters);
            waiters.forEach(waiter -> seen.add(Boolean.toString(queue.grant(waiter))));
        };
        try (Story story = Story.keyed(variant(POSTGRES.withGranting(lastFirst)), 1)) {
            Session holder = story.begin("holder");
            holder.advisoryLock(1);
            Step<Boolean> first = waits(story.begin("first"), session -> session.advisoryLock(1));
            Step<Boolean> second = waits(story.begin("second"), session -> session.advisoryLock(1));
            Story.notes(holder).charges.clear();

            holder.advisoryUnlock(1);

            second.completes();
            first.isWaiting();
            assertThat(seen).containsExactly("true", "false");
            assertThat(Story.notes(holder).charges).containsEntry("lock_waiter", 2);
        }
    }

    @Test
    void aWakingPolicyThatThrowsStillWakesAndIsReported() {
        Story story = Story.keyed(
                variant(POSTGRES.withWaking((granted, waker) -> {
                    throw new ArithmeticException();
                })),
                1);
        try (Database unused = story.db) {
            Session holder = story.begin("holder");
            holder.execute(story.add, 1, 1);
            Step<Long> update = waits(story.session("waiter"), story.add, 1, 1);

            holder.commit();

            assertThat(update.completes()).isOne();
            assertThat(story.engine().faults()).singleElement().asString().contains("ArithmeticException, in ");
        }
    }

    @Test
    void aPlacementSeesTheTableTheVersionAndItsOldPage() {
        List<Integer> tables = new ArrayList<>();
        Placement looking = version -> {
            tables.add(version.tableId());
            seen.add(version.pageCount() + " " + version.length() + " " + version.freeSpaceOnOldPage() + " "
                    + version.fitsOldPage());
            return Placement.POSTGRES.choose(version);
        };
        try (Story story = Story.keyed(variant(POSTGRES.withPlacement(looking)), 184)) {
            Session alice = story.begin("alice");

            alice.execute(story.add, 1, 1);
            alice.execute(story.add, 2, 1);

            assertThat(seen).startsWith("0 40 0 false", "1 40 0 false").endsWith("1 40 68 true", "1 40 24 false");
            assertThat(tables).containsOnly(story.relation().id());
        }
    }

    @Test
    void aPruningSeesItsPageAndWhetherAnythingOnItIsDeadYet() {
        List<Integer> tables = new ArrayList<>();
        Pruning looking = page -> {
            tables.add(page.tableId());
            seen.add(page.block() + " " + page.freeSpace() + " " + page.hasDeadVersions());
            return false;
        };
        try (Story story = Story.keyed(variant(POSTGRES.withPruning(looking)), 186)) {
            Session writer = story.begin("writer");
            Session reader = story.session("reader");
            writer.execute(story.delete, 186);
            reader.execute(story.select, 186);
            writer.commit();
            Story.notes(reader).announced = new ArrayList<>();

            reader.execute(story.select, 186);

            assertThat(seen).containsExactly("1 8120 false", "1 8120 true");
            assertThat(tables).containsOnly(story.relation().id());
            assertThat(Story.notes(reader).announced)
                    .as("for pd_prune_xid, and for the free space")
                    .filteredOn("peeks PAGE"::equals)
                    .hasSize(2);
        }
    }

    @Test
    void aRuntimeThatAPolicyHasKeptIsOfNoUse() {
        List<VariantRuntime> kept = new ArrayList<>();
        try (Story story = Story.keyed(variant(POSTGRES.withCommit(steps -> kept.add(steps.runtime()))), 0)) {
            story.session("alice").execute(story.tellers.insert(), 1);
            VariantRuntime runtime = kept.get(kept.size() - 1);

            assertThat(List.<Runnable>of(
                            runtime::nanoTime,
                            runtime::random,
                            runtime::transaction,
                            () -> runtime.setPriority(1),
                            () -> runtime.work(1, MILLISECONDS)))
                    .allSatisfy(use -> assertThatIllegalStateException().isThrownBy(use::run));
        }
    }

    @ParameterizedTest
    @CsvSource({"wound-wait, true", "master, false"})
    void theSearchHearsOfAgesWoundsAndChecksOnlyUnderAVariantThatWounds(String variant, boolean wounds) {
        try (Story story = Story.keyed(variant, 1)) {
            Session old = story.session("old");
            List<String> announced = new ArrayList<>();
            Story.notes(old).announced = announced;
            old.begin();
            old.execute(story.select, 1);
            assertThat(announced.contains("writes CONTENDERS")).isEqualTo(wounds);
            assertThat(announced.contains("reads CANCEL")).isEqualTo(wounds);
            story.begin("young").execute(story.add, 1, 1);

            waits(old, story.add, 1, 1);

            assertThat(announced.contains("reads CONTENDERS")).isEqualTo(wounds);
            assertThat(announced.contains("writes CANCEL")).isEqualTo(wounds);
            assertThat(old.counters().asMap().containsKey("variant.wounds")).isEqualTo(wounds);
        }
    }
}
