package io.tuplock;

import static io.tuplock.Story.BALANCE;
import static io.tuplock.Story.waits;
import static io.tuplock.model.RowLockMode.SHARE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import io.tuplock.Story.Step;
import io.tuplock.internal.page.Tid;
import io.tuplock.model.LockMode;
import io.tuplock.variant.RowChange;
import io.tuplock.variant.RowQueue;
import io.tuplock.variant.Variant;
import io.tuplock.variant.VariantRuntime;
import io.tuplock.variant.VariantState;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** What the engine tells a variant, offers it, and refuses it. */
class VariantStepsTest {
    private static final VariantState<AtomicInteger> COUNT = new VariantState<>("count", AtomicInteger::new);

    private final List<String> heard = new ArrayList<>();
    private Consumer<RowChange> onWrite = row -> {};

    @AutoClose
    private final Story story = Story.keyed(new Reporter(), 2);

    private final Session alice = story.begin("alice");
    private final Session bob = story.begin("bob");

    @Test
    void itHearsEachStepOfAConflictAndTheNextRowStartsAfresh() {
        alice.execute(story.add, 1, 1);
        heard.clear();
        Step<Long> update = waits(bob, story.tellers.update((old, row, args) -> row.setInt(BALANCE, 7)));
        alice.commit();
        update.completes();

        assertThat(heard)
                .containsExactly(
                        "update (0,1) NO_KEY_EXCLUSIVE locked=false slot=false",
                        "turn 16384 (0,1) NO_KEY_EXCLUSIVE write=true",
                        "update (0,3) NO_KEY_EXCLUSIVE locked=true slot=true",
                        "written=true (0,4)",
                        "update (0,2) NO_KEY_EXCLUSIVE locked=false slot=true",
                        "written=true (0,5)");
    }

    @Test
    void itHearsOfADeleteThatCameTooLateAndOfALockersTurn() {
        alice.execute(story.delete, 1);
        heard.clear();
        Step<Long> delete = waits(bob, story.delete, 1);
        waits(story.begin("carol"), story.lock(SHARE), 1);
        alice.commit();
        delete.completes();

        assertThat(heard)
                .containsExactly(
                        "delete (0,1) EXCLUSIVE locked=false slot=false",
                        "turn 16384 (0,1) EXCLUSIVE write=true",
                        "turn 16384 (0,1) SHARE write=false",
                        "written=false (0,0)");
    }

    @Test
    void sharedStateIsOneForAllAndLocalStateOneForEach() {
        List<String> counts = new ArrayList<>();
        onWrite = row -> counts.add(row.runtime().shared(COUNT, AtomicInteger::incrementAndGet) + " "
                + row.runtime().local(COUNT).incrementAndGet());
        alice.execute(story.add, 1, 1);
        alice.execute(story.add, 1, 1);
        bob.execute(story.add, 2, 1);

        assertThat(counts).containsExactly("1 1", "2 2", "3 1");
    }

    @Test
    void itsLockIsHeldOnceHoweverOftenItAsks() {
        List<Boolean> released = new ArrayList<>();
        onWrite = row -> row.runtime().lock(7, LockMode.EXCLUSIVE);
        alice.execute(story.add, 1, 1);
        alice.execute(story.add, 1, 1);
        Step<Long> update = waits(bob, story.add, 2, 1);
        assertThat(story.engine().describeWaits())
                .isEqualTo("bob waits for ExclusiveLock on variant lock [0,7], behind alice");
        onWrite = row ->
                IntStream.range(0, 2).forEach(n -> released.add(row.runtime().unlock(7, LockMode.EXCLUSIVE)));
        alice.execute(story.add, 1, 1);

        assertThat(released).containsExactly(true, false);
        assertThat(update.completes()).isOne();
    }

    @Test
    void nothingThatMaySleepIsAllowedUnderItsLatch() {
        List<Consumer<RowChange>> steps = List.of(
                row -> row.lock(SHARE),
                RowChange::read,
                RowChange::fetch,
                RowChange::awaitUpdater,
                RowChange::fetchOldVersion,
                row -> row.runtime().lock(1, LockMode.SHARE),
                row -> row.runtime().shared(COUNT, AtomicInteger::get));
        Session session = story.session("carol");
        for (Consumer<RowChange> step : steps) {
            onWrite = row -> row.runtime().shared(COUNT, count -> {
                step.accept(row);
                return null;
            });

            assertThatIllegalStateException()
                    .isThrownBy(() -> session.execute(story.add, 1, 1))
                    .withMessageEndingWith("inside shared()");
        }
    }

    @Test
    void badNamesAndChargesAreRefused() {
        onWrite = row -> {
            VariantRuntime runtime = row.runtime();
            runtime.charge("idle", 0);
            assertThatIllegalArgumentException().isThrownBy(() -> runtime.charge("step", -1));
            assertThatIllegalArgumentException().isThrownBy(() -> runtime.charge("a step", 1));
            assertThatIllegalArgumentException().isThrownBy(() -> runtime.count("x".repeat(64), 1));
        };
        alice.execute(story.add, 1, 1);

        assertThat(Story.notes(alice).charges).containsKey("variant.idle").doesNotContainKey("variant.step");
    }

    private final class Reporter implements Variant {
        @Override
        public String name() {
            return "reporter";
        }

        @Override
        public void beforeWrite(RowChange row) {
            heard.add("%s %s %s locked=%s slot=%s"
                    .formatted(
                            row.isDelete() ? "delete" : "update",
                            Tid.toString(row.tid()),
                            row.mode(),
                            row.wasLocked(),
                            row.isSlotFilled()));
            onWrite.accept(row);
        }

        @Override
        public void takeTurn(RowQueue queue) {
            heard.add("turn %s %s %s write=%s"
                    .formatted(queue.tableId(), Tid.toString(queue.tid()), queue.mode(), queue.isForWrite()));
            queue.takeTupleLock();
        }

        @Override
        public void afterRow(RowChange row) {
            heard.add("written=" + row.wasWritten() + " " + Tid.toString(row.newTid()));
        }
    }
}
