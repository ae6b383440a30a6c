package io.tuplock;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.tuplock.Story.Step;
import io.tuplock.internal.access.Internals;
import io.tuplock.internal.page.Page;
import io.tuplock.internal.table.Relation;
import io.tuplock.internal.table.Vacuum;
import io.tuplock.internal.tuple.Infomask;
import io.tuplock.model.Counter;
import io.tuplock.model.RowLockMode;
import io.tuplock.variant.Variants;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** What a commit waits for under PostgreSQL's policy. Time passes only in flushes, so the clock counts them. */
class LogTest {
    private static final Duration FLUSH = Duration.ofMillis(1);

    @AutoClose
    private final Story story = Story.logged(Variants.create("master"), 3, FLUSH);

    private final Session alice = story.session("alice");
    private final Session bob = story.session("bob");
    private final Duration start = story.now();

    @Test
    void aRowStaysLockedThroughTheFlush() {
        Step<Long> first = begins(alice, story.add, 1, 10);
        Step<Long> second = Story.waits(bob, story.add, 1, 1);

        assertThat(story.balances()).containsExactly(0, 0, 0);
        first.completes();
        assertThat(flushesSoFar()).isEqualTo(1);
        second.completes();
        assertThat(flushesSoFar()).isEqualTo(2);
        assertThat(story.balances()).containsExactly(11, 0, 0);
    }

    @Test
    void thoseWhoArriveDuringAFlushShareTheNext() {
        Session carol = story.session("carol");
        Step<Long> first = begins(alice, story.add, 1, 1);
        List<Step<Long>> later = List.of(begins(bob, story.add, 2, 1), begins(carol, story.add, 3, 1));

        first.completes();
        assertThat(later).noneMatch(step -> step.result().isDone());
        later.forEach(Step::completes);

        assertThat(flushesSoFar()).isEqualTo(2);
        assertThat(Stream.of(alice, bob, carol)
                        .map(session -> session.counters().get(Counter.WAL_FLUSHES)))
                .containsExactly(1L, 1L, 0L);
    }

    @Test
    void aCancelDoesNotCutAFlushShort() {
        Step<Long> leader = begins(alice, story.add, 1, 1);
        Step<Long> follower = begins(bob, story.add, 2, 1);
        alice.cancel();
        bob.cancel();
        story.runtime().runReady();

        assertThat(List.of(leader, follower)).noneMatch(step -> step.result().isDone());
        assertThat(List.of(leader.completes(), follower.completes())).containsOnly(1L);
        assertThat(flushesSoFar()).isEqualTo(2);
    }

    @Test
    void readersRollbacksAndAsynchronousCommitsWaitForNothing() {
        alice.execute(story.select, 1);
        alice.begin();
        alice.execute(story.add, 1, 1);
        alice.rollback();
        alice.setSynchronousCommit(false);
        alice.execute(story.add, 1, 5);

        assertThat(story.balances()).containsExactly(5, 0, 0);
        assertThat(flushesSoFar()).isZero();
    }

    @Test
    void aRowLockIsLogged() {
        alice.execute(story.lock(RowLockMode.KEY_SHARE), 1);

        assertThat(alice.counters().get(Counter.WAL_RECORDS))
                .as("the lock and the commit")
                .isEqualTo(2);
        assertThat(flushesSoFar()).isEqualTo(1);
    }

    @Test
    void anUnloggedTableWritesOnlyItsCommitRecordUnlessItMakesAMultixact() {
        Table unlogged = story.db.createTable("unlogged", Column.int4("id").primaryKey());
        alice.execute(unlogged.insert(), 1);
        assertThat(alice.counters().get(Counter.WAL_RECORDS)).isEqualTo(1);

        alice.begin();
        alice.execute(unlogged.select().lock(RowLockMode.SHARE));
        assertThat(flushesSoFar()).isZero();
        bob.execute(unlogged.select().lock(RowLockMode.SHARE));
        alice.commit();

        assertThat(flushesSoFar()).isEqualTo(1);
    }

    @Test
    void theHintOfAnAsynchronousCommitWaitsForTheWalWriter() {
        alice.setSynchronousCommit(false);
        alice.execute(story.add, 1, 1);

        assertThat(isHintedAfterARead()).isFalse();
        story.runtime().stall(Duration.ofMillis(199));
        assertThat(isHintedAfterARead()).isFalse();
        story.runtime().stall(Duration.ofMillis(1));
        assertThat(isHintedAfterARead()).isTrue();
    }

    @Test
    void thatHintMayAlsoFollowARecordOfItsPageThatIsLaterThanItsGroupsCommits() {
        alice.setSynchronousCommit(false);
        alice.execute(story.add, 1, 1);
        alice.execute(story.add, 2, 1);
        assertThat(isHintedAfterARead()).isFalse();
        alice.begin();
        alice.execute(story.add, 3, 1);

        assertThat(isHintedAfterARead()).isTrue();
    }

    @Test
    void thatHintMayAlsoFollowAnotherBackendsFlush() {
        alice.setSynchronousCommit(false);
        alice.execute(story.add, 1, 1);
        bob.execute(story.db.createLoggedTable("other", Column.int4("id")).insert(), 1);

        assertThat(isHintedAfterARead()).isTrue();
    }

    @Test
    void aVersionWithoutItsHintIsNotAllVisibleButCanBeFrozen() {
        Table table = story.db.createLoggedTable("other", Column.int4("id"));
        Relation relation = Internals.relation(table);
        alice.setSynchronousCommit(false);
        alice.execute(table.insert(), 1);

        bob.vacuum(table);
        assertThat(relation.buffer(0).page().hasFlag(Page.ALL_VISIBLE)).isFalse();
        Internals.backend(bob).vacuum(relation, relation.id(), Vacuum.Options.FREEZE);
        assertThat(story.db.versions(table, row -> true).get(0).infomask() & Infomask.XMIN_FROZEN)
                .isEqualTo(Infomask.XMIN_FROZEN);
    }

    @Test
    void aLatencyOutOfRangeIsRefused() {
        for (Duration latency : List.of(Duration.ofNanos(-1), Duration.ofMillis(1001))) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> Database.open(Variants.create("master"), 1 << 20, latency))
                    .withMessageContaining("from 0 to 1 s");
        }
    }

    @Test
    void vacuumLogsItsPruneTheFreeingOfLinesAndOnceThatAllIsVisible() {
        alice.execute(story.delete, 1);

        bob.vacuum(story.tellers);
        bob.vacuum(story.tellers);

        assertThat(bob.counters().get(Counter.WAL_RECORDS)).isEqualTo(3);
    }

    @Test
    void aTransactionDoesNotWaitForWhatTheLastOneLogged() {
        alice.execute(story.add, 1, 1);

        alice.execute(story.db.createTable("unlogged", Column.int4("id")).insert(), 1);

        assertThat(flushesSoFar()).isEqualTo(1);
    }

    /** Runs a statement as far as it can go before any time passes. */
    private Step<Long> begins(Session session, Statement statement, Object... args) {
        Step<Long> step = Story.start(session, () -> session.execute(statement, args));
        story.runtime().runReady();
        return step;
    }

    private long flushesSoFar() {
        return story.now().minus(start).dividedBy(FLUSH);
    }

    private boolean isHintedAfterARead() {
        bob.execute(story.select, 1);
        return (story.versionsOf(1).get(1).infomask() & Infomask.XMIN_COMMITTED) != 0;
    }
}
