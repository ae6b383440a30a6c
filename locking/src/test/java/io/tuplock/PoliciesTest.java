package io.tuplock;

import static io.tuplock.Story.failsWith;
import static io.tuplock.Story.waits;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import io.tuplock.Story.Step;
import io.tuplock.internal.access.Internals;
import io.tuplock.internal.runtime.LatchKind;
import io.tuplock.internal.runtime.WaitEvent;
import io.tuplock.model.Counter;
import io.tuplock.model.LockMode;
import io.tuplock.model.RowLockMode;
import io.tuplock.model.SqlState;
import io.tuplock.model.TuplockException;
import io.tuplock.model.WaitPolicy;
import io.tuplock.variant.Events;
import io.tuplock.variant.Granting;
import io.tuplock.variant.LockWait;
import io.tuplock.variant.Parameters;
import io.tuplock.variant.Placement;
import io.tuplock.variant.Policies;
import io.tuplock.variant.Variant;
import io.tuplock.variant.VariantRuntime;
import io.tuplock.variant.Variants;
import io.tuplock.variant.Waiting;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PoliciesTest {
    private static final Policies POSTGRES = Policies.postgres();

    @Test
    void underWaitDieTheYoungerDiesAndItsRetryKeepsItsAge() {
        try (Story story = Story.keyed("wait-die", 2)) {
            Session old = story.begin("old");
            Session middle = story.begin("middle");
            Session young = story.begin("young");
            old.execute(story.add, 1, 1);
            young.execute(story.add, 2, 1);
            failsWith(SqlState.SERIALIZATION_FAILURE, () -> middle.execute(story.add, 1, 10));
            middle.rollback();

            middle.begin();
            Step<Long> retry = waits(middle, story.add, 2, 10);
            young.commit();
            retry.completes();
            middle.commit();

            young.begin();
            young.execute(story.add, 2, 0);
            middle.begin(); // It has committed, so this one is the youngest.
            failsWith(SqlState.SERIALIZATION_FAILURE, () -> middle.execute(story.add, 2, 10));
            old.commit();
            assertThat(story.balances()).containsExactly(1, 11);
        }
    }

    @Test
    void underWoundWaitTheOlderBreaksACycleAtOnce() {
        try (Story story = Story.keyed("wound-wait", 2)) {
            Session old = story.begin("old");
            Session young = story.begin("young");
            old.execute(story.add, 1, 1);
            young.execute(story.add, 2, 10);
            Step<Long> victim = waits(young, story.add, 1, 10);

            old.execute(story.add, 2, 1);
            old.commit();

            victim.failsWith(SqlState.SERIALIZATION_FAILURE);
            assertThat(story.balances()).containsExactly(1, 1);
        }
    }

    @Test
    void aWoundOutlastsASavepointButNotTheTransaction() {
        try (Story story = Story.keyed("wound-wait", 2)) {
            Session old = story.begin("old");
            Session young = story.begin("young");
            young.execute(story.add, 1, 10);
            young.savepoint("s");
            Step<Long> update = waits(old, story.add, 1, 1);

            failsWith(SqlState.SERIALIZATION_FAILURE, () -> young.execute(story.add, 2, 10));
            young.rollbackTo("s");
            failsWith(SqlState.SERIALIZATION_FAILURE, () -> young.execute(story.add, 2, 10));
            young.rollback();
            young.execute(story.add, 2, 100);

            update.completes();
            old.commit();
            assertThat(story.balances()).containsExactly(1, 100);
        }
    }

    @ParameterizedTest
    @CsvSource({"master, early", "cats, heavy"})
    void catsServesTheWaiterThatBlocksOthers(String variant, String served) {
        try (Story story = Story.keyed(variant, 2)) {
            Session holder = story.begin("holder");
            Session head = story.begin("head");
            Session early = story.begin("early");
            Session heavy = story.begin("heavy");
            Statement lock = story.lock(RowLockMode.EXCLUSIVE);
            holder.execute(lock, 1);
            heavy.execute(lock, 2);
            waits(story.begin("behind"), lock, 2);
            Step<Long> first = waits(head, lock, 1);
            Step<Long> earlys = waits(early, lock, 1);
            Step<Long> heavys = waits(heavy, lock, 1);

            holder.commit();
            first.completes();
            head.commit();

            (served.equals("heavy") ? heavys : earlys).completes();
            (served.equals("heavy") ? earlys : heavys).isWaiting();
        }
    }

    @ParameterizedTest
    @CsvSource({"master, true", "wake-after-release, false"})
    void aDeferredWakeComesAfterTheLatchIsReleased(String variant, boolean wokenUnderLatch) {
        try (Story story = Story.keyed(variant, 1)) {
            Session holder = story.begin("holder");
            Session waiter = story.begin("waiter");
            holder.execute(story.add, 1, 1);
            Step<Long> update = waits(waiter, story.add, 1, 1);
            List<Boolean> woken = new ArrayList<>();
            story.spy()
                    .afterRelease(
                            LatchKind.LOCK_PARTITION,
                            1,
                            () -> woken.add(story.runtime().isWoken(Story.proc(waiter))));

            holder.commit();

            update.completes();
            assertThat(woken).containsExactly(wokenUnderLatch);
        }
    }

    @Test
    void aPolicyThatServesNobodyStrandsNobody() {
        try (Story story = story(POSTGRES.withGranting(queue -> {}))) {
            Session holder = story.begin("holder");
            holder.execute(story.add, 1, 1);
            Step<Long> update = waits(story.session("waiter"), story.add, 1, 1);
            holder.commit();

            assertThat(update.completes()).isOne();
        }
    }

    @Test
    void aWaiterThatWasLeftForLaterCannotHideADeadlock() {
        Granting oneAtATime = queue -> queue.grant(queue.waiters().get(0));
        try (Story story = story(POSTGRES.withGranting(oneAtATime))) {
            Table other = story.db.createTable("other", Column.int4("n"));
            Session holder = story.begin("holder");
            Session served = story.begin("served");
            Session left = story.begin("left");
            holder.lockTable(other, LockMode.ACCESS_EXCLUSIVE, WaitPolicy.WAIT);
            left.execute(story.add, 1, 1);
            Step<Boolean> first = waits(served, session -> session.lockTable(other, LockMode.SHARE, WaitPolicy.WAIT));
            Step<Boolean> second = waits(left, session -> session.lockTable(other, LockMode.SHARE, WaitPolicy.WAIT));
            holder.commit();
            first.completes();
            second.isWaiting();

            served.setDeadlockTimeout(Duration.ofSeconds(1));
            Step<Long> update = waits(served, story.add, 1, 1);

            second.completes();
            left.commit();
            assertThat(update.completes()).isOne();
        }
    }

    @Test
    void aWaiterThatIsPastItsDeadlockCheckIsNotLeftForLater() {
        Granting oneAtATime = queue -> queue.grant(queue.waiters().get(0));
        try (Story story = story(POSTGRES.withGranting(oneAtATime))) {
            Table other = story.db.createTable("other", Column.int4("n"));
            Session holder = story.begin("holder");
            Session patient = story.begin("patient");
            patient.setDeadlockTimeout(Duration.ofSeconds(1));
            holder.lockTable(other, LockMode.ACCESS_EXCLUSIVE, WaitPolicy.WAIT);
            Step<Boolean> first =
                    waits(story.begin("first"), session -> session.lockTable(other, LockMode.SHARE, WaitPolicy.WAIT));
            Step<Boolean> second = waits(patient, session -> session.lockTable(other, LockMode.SHARE, WaitPolicy.WAIT));
            Story.proc(holder).sleep(WaitEvent.PG_SLEEP, Duration.ofSeconds(2).toNanos());
            second.isWaiting();

            holder.commit();

            first.completes();
            second.completes();
        }
    }

    @Test
    void aGrantingPolicyThatThrowsFailsTheNextStatementAndNotTheCommit() {
        Story story = story(POSTGRES.withGranting(queue -> queue.runtime().lock(1, LockMode.SHARE)));
        try (Database unused = story.db) {
            Session holder = story.begin("holder");
            holder.execute(story.add, 1, 1);
            Step<Long> update = waits(story.session("waiter"), story.add, 1, 1);

            holder.commit();
            update.completes();

            assertThat(failsWith(SqlState.INTERNAL_ERROR, () -> holder.execute(story.add, 1, 1)))
                    .hasMessageContaining("under a latch");
            assertThat(story.balances()).containsExactly(2, 0);
            assertThat(story.engine().faults()).singleElement().asString().contains("a policy of the variant threw");
        }
    }

    @Test
    void timersRunHoweverAPolicyWaitsAndTheirErrorsCannotBeSwallowed() {
        Waiting stubborn = wait -> {
            try {
                while (!wait.spin(1, MILLISECONDS)) {
                    wait.runtime().count("laps", 1);
                }
            } catch (TuplockException e) {
                wait.runtime().count("caught", 1);
            }
        };
        try (Story story = story(POSTGRES.withWaiting(stubborn))) {
            story.begin("holder").execute(story.add, 1, 1);
            Session waiter = story.begin("waiter");
            waiter.setLockTimeout(Duration.ofMillis(10));

            failsWith(SqlState.LOCK_NOT_AVAILABLE, () -> waiter.execute(story.add, 1, 1));

            assertThat(waiter.counters().asMap())
                    .containsEntry("variant.laps", 9L)
                    .containsEntry("variant.caught", 1L);
            assertThat(Internals.backend(waiter).locker().rowWaitNanos()).isEqualTo(10_000_000);
            assertThat(story.locks()).allMatch(lock -> lock.granted());
        }
    }

    @Test
    void aWaiterMayNotTakeAnotherLockNorKeepItsWait() {
        List<LockWait> kept = new ArrayList<>();
        try (Story story = story(POSTGRES.withWaiting(wait -> {
            kept.add(wait);
            wait.runtime().lock(1, LockMode.SHARE);
        }))) {
            story.begin("holder").execute(story.add, 1, 1);

            assertThatIllegalStateException()
                    .isThrownBy(() -> story.session("waiter").execute(story.add, 1, 1))
                    .withMessageContaining("must not use the variant's locks");

            assertThatIllegalStateException().isThrownBy(kept.get(0)::sleep);
            assertThat(story.locks()).allMatch(lock -> lock.granted());
        }
    }

    @Test
    void eventsTellOfEachTryWithItsRetriesAndOthersSeeAPriority() {
        List<String> heard = new ArrayList<>();
        Events events = new Events() {
            @Override
            public void began(VariantRuntime runtime) {
                runtime.setPriority(7);
                heard.add("began " + runtime.transaction().retries());
            }

            @Override
            public void updated(VariantRuntime runtime) {
                heard.add("updated");
            }

            @Override
            public void committed(VariantRuntime runtime) {
                heard.add("committed");
            }

            @Override
            public void aborted(VariantRuntime runtime) {
                heard.add("aborted");
            }
        };
        try (Story story = story(POSTGRES.withEvents(events).withWaiting(wait -> {
            heard.add("behind " + wait.blockers().get(0).priority());
            wait.giveUp();
        }))) {
            story.begin("holder").execute(story.add, 1, 1);
            Session client = story.session("client");
            heard.clear();

            failsWith(SqlState.SERIALIZATION_FAILURE, () -> client.execute(story.add, 1, 1));
            client.execute(story.add, 2, 1);
            client.execute(story.select, 2);

            assertThat(String.join(", ", heard))
                    .isEqualTo("began 0, behind 7, aborted, began 1, updated, committed, began 0, committed");
        }
    }

    @ParameterizedTest
    @CsvSource({"no-prune, 0, 0", "master, 1, 9", "eager-prune, 299, 299"})
    void pruningFollowsItsPolicy(String variant, long least, long most) {
        assertThat(prunes(Variants.create(variant))).isBetween(least, most);
    }

    @Test
    void aPolicyThatDefersToPostgresPrunesAndPlacesAsItDoes() {
        Policies deferring = POSTGRES.withPruning(page -> POSTGRES.pruning().prunes(page))
                .withPlacement(version -> POSTGRES.placement().choose(version));

        assertThat(prunes(variant(deferring))).isEqualTo(prunes(Variants.create("master")));
    }

    @Test
    void aVersionGoesWhereItsPolicySaysAndIsThenFoundByItsKey() {
        Placement policy =
                version -> !version.isUpdate() ? Placement.SEARCH : version.oldPage() == 0 ? Placement.NEW_PAGE : 0;
        try (Story story = story(POSTGRES.withPlacement(policy))) {
            Session session = story.session("alice");
            for (int i = 0; i < 3; i++) {
                session.execute(story.add, 1, 1);
            }

            assertThat(story.versionsOf(1))
                    .map(version -> Tids.block(version.tid()))
                    .containsExactlyInAnyOrder(0L, 1L, 0L, 2L);
            assertThat(session.counters().get(Counter.ROWS_HOT_UPDATED)).isZero();
            assertThat(story.balances()).containsExactly(3, 0);
        }
    }

    @Test
    void aPageThatDoesNotExistIsRefused() {
        try (Story story = story(POSTGRES.withPlacement(version -> version.isUpdate() ? 5 : Placement.SEARCH))) {
            assertThatIllegalStateException()
                    .isThrownBy(() -> story.session("alice").execute(story.add, 1, 1))
                    .withMessageContaining("block 5");
            assertThat(story.balances()).containsExactly(0, 0);
        }
    }

    @ParameterizedTest
    @CsvSource({"master, 0, 0", "slow-page:us=3, 3000, 3000", "slow-recheck:us=4, 0, 4000", "slow-recheck, 0, 50000"})
    void theControlsDoTheWorkThatTheyState(String variant, long holders, long waiters) {
        try (Story story = Story.keyed(variant, 1)) {
            Session holder = story.begin("holder");
            Session waiter = story.session("waiter");
            holder.execute(story.add, 1, 1);
            Step<Long> update = waits(waiter, story.add, 1, 1);
            holder.commit();
            update.completes();

            assertThat(Story.notes(holder).workNanos).isEqualTo(holders);
            assertThat(Story.notes(waiter).workNanos).isEqualTo(waiters);
        }
    }

    private static long prunes(Variant variant) {
        try (Story story = Story.keyed(variant, 1)) {
            Session session = story.session("alice");
            for (int i = 0; i < 300; i++) {
                session.execute(story.add, 1, 1);
            }
            return session.counters().get(Counter.PRUNES);
        }
    }

    private static Story story(Policies policies) {
        return Story.keyed(variant(policies), 2);
    }

    static Variant variant(Policies policies) {
        return new Variant() {
            @Override
            public String name() {
                return "test";
            }

            @Override
            public Policies policies(Parameters given) {
                return policies;
            }
        };
    }
}
