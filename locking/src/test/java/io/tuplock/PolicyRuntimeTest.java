package io.tuplock;

import static io.tuplock.PoliciesTest.variant;
import static io.tuplock.Story.waits;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import io.tuplock.Story.Step;
import io.tuplock.model.Counter;
import io.tuplock.variant.Commit;
import io.tuplock.variant.Contender;
import io.tuplock.variant.Events;
import io.tuplock.variant.LockQueue;
import io.tuplock.variant.Placement;
import io.tuplock.variant.Policies;
import io.tuplock.variant.Pruning;
import io.tuplock.variant.VariantRuntime;
import io.tuplock.variant.VariantState;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** What policies can see and keep, and when they are asked. */
class PolicyRuntimeTest {
    private static final Policies POSTGRES = Policies.postgres();
    private static final VariantState<Set<String>> SEEN = new VariantState<>("seen", HashSet::new);

    @Test
    void aPruneIsDecidedAgainUnderTheCleanupLock() {
        int[] asked = {0};
        try (Story story = Story.keyed(variant(POSTGRES.withPruning(page -> ++asked[0] == 1)), 1)) {
            Session session = story.session("alice");
            session.execute(story.add, 1, 1);
            session.execute(story.select, 1);

            assertThat(asked[0]).isEqualTo(2);
            assertThat(session.counters().get(Counter.PRUNES)).isZero();
        }
    }

    @Test
    void policiesThatRunUnderALatchKeepSharedState() {
        Policies counting = POSTGRES.withGranting(queue -> note(queue.runtime(), "granting"))
                .withPruning(page -> !note(page.runtime(), "pruning"))
                .withPlacement(version -> {
                    note(version.runtime(), "placement");
                    return Placement.POSTGRES.choose(version);
                })
                .withEvents(new Events() {
                    @Override
                    public void updated(VariantRuntime runtime) {
                        note(runtime, "updated");
                    }
                });
        try (Story story = Story.keyed(variant(counting), 1)) {
            conflict(story);
            story.balances();

            assertThat(story.db.counters().asMap())
                    .containsEntry("variant.granting", 1L)
                    .containsEntry("variant.pruning", 1L)
                    .containsEntry("variant.placement", 1L)
                    .containsEntry("variant.updated", 1L);
        }
    }

    @Test
    void sharedStateIsTheLastLatchThatAPolicyMayTake() {
        Pruning nested = page -> page.runtime().shared(SEEN, seen -> page.hasDeadVersions());
        try (Story story = Story.keyed(variant(POSTGRES.withPruning(nested)), 1)) {
            Session session = story.session("alice");
            session.execute(story.add, 1, 1);

            assertThatIllegalStateException()
                    .isThrownBy(() -> session.execute(story.select, 1))
                    .withMessageContaining("inside shared()");
        }
    }

    @Test
    void theStepsOfACommitAreOfNoUseAfterIt() {
        List<Commit.Steps> kept = new ArrayList<>();
        try (Story story = Story.keyed(variant(POSTGRES.withCommit(kept::add)), 1)) {
            Commit.Steps steps = kept.get(0);

            assertThat(List.<Runnable>of(
                            steps::release, steps::ownRecord, steps::latestSeen, steps::endOfLog, () -> steps.flush(0)))
                    .allSatisfy(step -> assertThatIllegalStateException().isThrownBy(step::run));
            assertThat(story.balances()).containsExactly(0);
        }
    }

    @Test
    void aCommitThatThrowsIsStillTold() {
        List<String> heard = new ArrayList<>();
        Events events = new Events() {
            @Override
            public void committed(VariantRuntime runtime) {
                heard.add("committed");
            }
        };
        Commit throwsOnce = steps -> {
            if (heard.remove("armed")) {
                throw new IllegalArgumentException("broken");
            }
        };
        try (Story story = Story.keyed(variant(POSTGRES.withEvents(events).withCommit(throwsOnce)), 1)) {
            Session session = story.begin("alice");
            session.execute(story.add, 1, 1);
            heard.set(0, "armed");

            assertThatIllegalArgumentException().isThrownBy(session::commit);
            assertThat(heard).containsExactly("committed");
        }
    }

    @Test
    void aTransactionHasAnIdentityWithoutAgesAndAskingForItsAgeSaysWhatToDo() {
        List<Contender> seen = new ArrayList<>();
        try (Story story = Story.keyed(
                variant(POSTGRES.withWaiting(wait -> {
                    seen.add(wait.transaction());
                    seen.addAll(wait.blockers());
                })),
                1)) {
            conflict(story);
            conflict(story);

            assertThat(seen).hasSize(4).doesNotHaveDuplicates();
            assertThatIllegalStateException()
                    .isThrownBy(() -> seen.get(0).isOlderThan(seen.get(1)))
                    .withMessageContaining("withAges()");
        }
    }

    @Test
    void whoBlocksWhomIsKeptOnlyOnRequest() {
        Story story = Story.keyed(variant(POSTGRES.withGranting(LockQueue::waitsFor)), 1);
        try (Database unused = story.db) {
            conflict(story);

            assertThat(story.engine().faults()).singleElement().asString().contains("withWaitsFor()");
        }
    }

    @Test
    void aCommitKnowsWhetherItsTransactionWaitedAndAWakerCanCount() {
        VariantState<Set<Contender>> waited = new VariantState<>("waited", HashSet::new);
        Policies policies = POSTGRES.withWaiting(
                        wait -> wait.runtime().local(waited).add(wait.transaction()))
                .withWaking((granted, waker) -> note(waker, "waking"))
                .withCommit(steps -> {
                    VariantRuntime runtime = steps.runtime();
                    if (runtime.local(waited).remove(runtime.transaction())) {
                        steps.release();
                        runtime.count("early", 1);
                    }
                    Commit.POSTGRES.commit(steps);
                });
        try (Story story = Story.logged(variant(policies), 1, Duration.ofMillis(1))) {
            conflict(story);

            assertThat(story.db.counters().asMap())
                    .containsEntry("variant.early", 1L)
                    .containsEntry("variant.waking", 1L);
        }
    }

    /** Counts the first time that anyone comes by. */
    private static boolean note(VariantRuntime runtime, String where) {
        runtime.count(where, runtime.shared(SEEN, seen -> seen.add(where)) ? 1 : 0);
        return true;
    }

    private static void conflict(Story story) {
        Session holder = story.begin("holder");
        holder.execute(story.add, 1, 1);
        Step<Long> update = waits(story.session("waiter"), story.add, 1, 1);
        holder.commit();
        update.completes();
    }
}
