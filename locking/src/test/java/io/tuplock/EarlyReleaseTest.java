package io.tuplock;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tuplock.Story.Step;
import io.tuplock.internal.backend.DurabilityCheck;
import io.tuplock.internal.table.Vacuum;
import io.tuplock.model.Counter;
import io.tuplock.model.Isolation;
import io.tuplock.model.SqlState;
import io.tuplock.variant.Commit;
import io.tuplock.variant.Parameters;
import io.tuplock.variant.Policies;
import io.tuplock.variant.Variant;
import io.tuplock.variant.Variants;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** In each story Alice has released her locks and is in her flush. Time passes only in flushes. */
class EarlyReleaseTest {
    private static final Duration FLUSH = Duration.ofMillis(1);

    @AutoClose
    private Story story = Story.logged(Variants.create("early-release"), 3, FLUSH);

    @Test
    void theWritersOfOneRowShareAFlush() {
        long before = story.db.counters().get(Counter.WAL_FLUSHES);
        List<Step<Long>> writers = List.of(
                inFlush("alice", story.add, 1, 1), inFlush("bob", story.add, 1, 1), inFlush("carol", story.add, 1, 1));
        writers.forEach(Step::completes);

        assertThat(story.db.counters().get(Counter.WAL_FLUSHES) - before).isEqualTo(2);
        assertThat(story.balances()).containsExactly(3, 0, 0);
    }

    @Test
    void aReaderGetsItsRowsAtOnceAndWaitsAtItsCommit() {
        inFlush("alice", story.add, 1, 10);
        Session bob = story.begin("bob");

        assertThat(waits(() -> assertThat(bob.rows(story.select, 1).get(0)).contains(10)))
                .isFalse();
        assertThat(waits(bob::commit)).isTrue();
    }

    @Test
    void aReaderOfOtherRowsOrOfAnOlderSnapshotDoesNotWait() {
        Session carol = story.begin("carol", Isolation.REPEATABLE_READ);
        carol.execute(story.select, 2);
        inFlush("alice", story.add, 1, 10);
        carol.execute(story.select, 1);

        assertThat(waits(carol::commit)).isFalse();
        assertThat(readerWaits(story.select, 2)).isFalse();
    }

    @Test
    void anEarlierReaderLeavesNoHintThatHidesTheCommit() {
        inFlush("alice", story.add, 1, 10);
        Session bob = story.begin("bob");
        bob.execute(story.add, 2, 1); // A later record on the page would let PostgreSQL hint.
        bob.execute(story.select, 1);

        assertThat(readerWaits(story.select, 1)).isTrue();
    }

    @Test
    void vacuumLeavesADeletedRowForAReaderToFind() {
        inFlush("alice", story.delete, 1);
        story.vacuum(Vacuum.Options.FREEZE);

        assertThat(readerWaits(story.select, 1)).isTrue();
        story.runtime().runReady();
        story.vacuum(Vacuum.Options.FREEZE);
        assertThat(story.versionsOf(1)).as("after the flush").isEmpty();
    }

    @Test
    void whatASavepointWroteCountsToo() {
        Session alice = story.begin("alice");
        alice.savepoint("s");
        alice.execute(story.add, 1, 10);
        Story.start(alice, () -> {
            alice.commit();
            return true;
        });
        story.runtime().runReady();

        assertThat(readerWaits(story.select, 1)).isTrue();
    }

    @Test
    void aDuplicateKeyThatIsCaughtCountsAsSeen() {
        inFlush("alice", story.tellers.insert(), 4, 1, 0);
        Session bob = story.begin("bob");
        bob.savepoint("s");
        Story.failsWith(SqlState.UNIQUE_VIOLATION, () -> bob.execute(story.tellers.insert(), 4, 1, 0));
        bob.rollbackTo("s");
        bob.setSynchronousCommit(false);

        assertThat(waits(bob::commit)).isTrue();
    }

    @Test
    void theNeedPassesThroughAWriterThatLoggedNothing() {
        Table copy = story.db.createTable("copy", Column.int4("balance"));
        inFlush("alice", story.add, 1, 10);
        Session bob = story.begin("bob");
        bob.execute(copy.insert(), bob.rows(story.select, 1).get(0).get(Story.BALANCE));
        Story.start(bob, () -> {
            bob.commit();
            return true;
        });
        story.runtime().runReady();

        assertThat(readerWaits(copy.select())).isTrue();
    }

    @Test
    void aPolicyThatForgetsTheReadersIsCaught() {
        use(steps -> {
            steps.release();
            steps.flush(steps.ownRecord());
        });
        inFlush("alice", story.add, 1, 10);

        assertThatThrownBy(() -> story.session("bob").execute(story.select, 1))
                .isInstanceOf(DurabilityCheck.Violation.class)
                .hasMessage("bob was told that it had committed before the log held a commit whose effects it saw");
    }

    @Test
    void aPolicyThatNeverFlushesIsCaught() {
        assertThatThrownBy(() -> use(Commit.Steps::release))
                .isInstanceOf(DurabilityCheck.Violation.class)
                .hasMessageEndingWith("before the log held its own commit");
    }

    @Test
    void aPolicyThatThrowsLeavesTheTransactionCommittedAndTheSessionUsable() {
        boolean[] broken = {false};
        use(steps -> steps.flush(broken[0] ? steps.endOfLog() + 1 : steps.ownRecord()));
        Session alice = story.begin("alice");
        alice.execute(story.add, 1, 10);
        broken[0] = true;
        assertThatIllegalArgumentException().isThrownBy(alice::commit);
        broken[0] = false;
        alice.execute(story.add, 1, 1);

        assertThat(story.balances()).containsExactly(11, 0, 0);
    }

    private void use(Commit policy) {
        Story next = Story.logged(new WithCommit(policy), 3, FLUSH);
        story.close();
        story = next;
    }

    private Step<Long> inFlush(String name, Statement statement, Object... args) {
        Session session = story.session(name);
        Step<Long> step = Story.start(session, () -> session.execute(statement, args));
        story.runtime().runReady();
        assertThat(step.result()).isNotDone();
        assertThat(session.isWaiting()).as("for a lock").isFalse();
        return step;
    }

    private boolean readerWaits(Statement statement, Object... args) {
        return waits(() -> story.session("reader").execute(statement, args));
    }

    private boolean waits(Runnable action) {
        Duration before = story.now();
        action.run();
        return !story.now().equals(before);
    }

    private record WithCommit(Commit policy) implements Variant {
        @Override
        public String name() {
            return "with-commit";
        }

        @Override
        public Policies policies(Parameters given) {
            return Policies.postgres().withCommit(policy);
        }
    }
}
