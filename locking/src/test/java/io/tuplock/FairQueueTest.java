package io.tuplock;

import static io.tuplock.Story.BALANCE;
import static io.tuplock.Story.waits;
import static io.tuplock.model.RowLockMode.EXCLUSIVE;
import static org.assertj.core.api.Assertions.assertThat;

import io.tuplock.Story.Step;
import io.tuplock.internal.lmgr.LockInfo;
import io.tuplock.internal.lmgr.LockKind;
import io.tuplock.model.Counter;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The order in which writers get a row that each of them updates. */
class FairQueueTest {
    @ParameterizedTest
    @CsvSource({"master, quick", "fair-queue, bob carol"})
    void aNewcomerWaitsBehindEarlierWritersOnlyIfTheirLineMovesWithTheRow(String variant, String ahead) {
        try (Story story = Story.keyed(variant, 1)) {
            Session alice = story.begin("alice");
            Session quick = story.begin("quick");
            Session bob = story.begin("bob");
            alice.execute(story.add, 1, 1);
            Step<Long> first = waits(bob, story.add, 1, 1);
            waits(story.begin("carol"), story.add, 1, 1);
            alice.commit();
            // Before Bob wakes, one writer takes the new version.
            quick.execute(story.add, 1, 1);
            story.runtime().runReady();
            Step<Long> late = waits(story.begin("newcomer"), story.add, 1, 1);
            first.isWaiting();

            assertThat(blockersOf(story, "newcomer")).containsExactly(ahead.split(" "));
            quick.commit();
            assertThat(first.completes()).isOne();
            late.isWaiting();
        }
    }

    @Test
    void writersGoInOrderOfArrivalAndEachLooksItsLineUpToJoinMoveAndLeave() {
        try (Story story = Story.scanned("fair-queue", 2)) {
            Session holder = story.begin("holder");
            holder.execute(story.add, 1, 1);
            Statement append = story.byTid(story.tellers.update(
                    (old, row, args) -> row.setInt(BALANCE, 10 * old.getInt(BALANCE) + args.getInt(1))));
            List<Step<Long>> steps = IntStream.rangeClosed(2, 5)
                    .mapToObj(digit -> waits(story.session("writer"), append, 1, digit))
                    .toList();
            holder.commit();
            steps.forEach(Step::completes);

            assertThat(story.balances()).containsExactly(12345, 0);
            assertThat(story.db.counters().asMap()).containsEntry("variant.lines_joined", 4L);
            assertThat(Story.notes(steps.get(0).session()).charges).containsEntry("variant.line_lookup", 3);
            assertThat(steps.get(0).session().counters().get(Counter.FETCH_ROW_VERSION))
                    .isOne();
            assertThat(story.engine().variant().changesQueueOrder()).isTrue();
        }
    }

    @Test
    void aWriterThatFailsLeavesItsLineAndCanJoinAnother() {
        try (Story story = Story.keyed("fair-queue", 2)) {
            Session alice = story.begin("alice");
            Session bob = story.session("bob");
            alice.execute(story.add, 1, 1);
            alice.execute(story.delete, 2);
            Step<Long> cancelled = waits(bob, story.add, 1, 1);
            bob.cancel();
            cancelled.failsWith("57014");
            Step<Long> second = waits(bob, story.add, 2, 1);
            Step<Long> behindBob = waits(story.session("carol"), story.delete, 2);
            Step<Long> otherRow = waits(story.session("dave"), story.add, 1, 1);

            assertThat(blockersOf(story, "carol")).containsExactly("bob");
            assertThat(blockersOf(story, "dave")).containsExactly("alice");
            alice.commit();
            assertThat(List.of(second, behindBob, otherRow))
                    .map(Step::completes)
                    .containsExactly(0L, 0L, 1L);
        }
    }

    @Test
    void lockersStillQueueOnTheTupleLock() {
        try (Story story = Story.keyed("fair-queue", 1)) {
            story.begin("alice").execute(story.add, 1, 1);
            waits(story.session("bob"), story.lock(EXCLUSIVE), 1);

            assertThat(story.locks())
                    .map(LockInfo::kind)
                    .contains(LockKind.TUPLE)
                    .doesNotContain(LockKind.VARIANT);
        }
    }

    private static List<String> blockersOf(Story story, String waiter) {
        return story.db.waits().stream()
                .filter(wait -> wait.waiter().equals(waiter))
                .flatMap(wait -> wait.blockers().stream())
                .toList();
    }
}
