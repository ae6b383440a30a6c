package io.tuplock;

import static io.tuplock.Story.BALANCE;
import static org.assertj.core.api.Assertions.assertThat;

import io.tuplock.internal.access.Internals;
import io.tuplock.internal.runtime.EngineRuntime;
import io.tuplock.model.Counter;
import io.tuplock.model.Isolation;
import io.tuplock.model.RowLockMode;
import io.tuplock.model.TuplockException;
import io.tuplock.model.WaitPolicy;
import io.tuplock.variant.LockRequest;
import io.tuplock.variant.Placement;
import io.tuplock.variant.Policies;
import java.time.Duration;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.RepetitionInfo;
import org.junit.jupiter.api.Tag;

/** Threads do everything at once to a few rows. Whatever the schedule, no committed change may be lost. */
@Tag("slow")
class ConcurrentMixTest {
    private static final int ROWS = 6;
    private static final int CLIENTS = 8;
    private static final int TRANSACTIONS = 100;

    @EveryVariant
    void noUpdateIsLostByKey(String variant) {
        mix(new Story(Database.open(variant), ROWS, true));
    }

    @EveryVariant
    void noUpdateIsLostByScan(String variant) {
        mix(new Story(Database.open(variant), ROWS, false));
    }

    /** Policies choose only among things that are right, so even those that toss a coin can lose nothing. */
    @RepeatedTest(2)
    void noUpdateIsLostUnderPoliciesThatTossCoins(RepetitionInfo repetition) {
        Policies policies = Policies.postgres()
                .withWaiting(wait -> {
                    switch (wait.runtime().random().nextInt(12)) {
                        case 0 -> wait.giveUp();
                        case 1 -> wait.blockers().forEach(wait::abort);
                        case 2, 3 -> wait.spin(20, TimeUnit.MICROSECONDS);
                        case 4, 5 -> wait.sleep(20, TimeUnit.MICROSECONDS);
                        default -> {}
                    }
                })
                .withWaitsFor()
                .withGranting(queue -> {
                    queue.waitsFor();
                    List<LockRequest> waiters = queue.waiters();
                    queue.grant(waiters.get(queue.runtime().random().nextInt(waiters.size())));
                })
                .withWaking((granted, waker) -> granted.transaction().id() % 2 == 0)
                .withPruning(page -> page.runtime().random().nextBoolean())
                .withPlacement(version -> version.runtime()
                        .random()
                        .nextInt(Math.min(Placement.SEARCH, Placement.NEW_PAGE), version.pageCount()));

        mix(new Story(Database.open(PoliciesTest.variant(policies)), ROWS, repetition.getCurrentRepetition() == 1));
    }

    private static void mix(Story opened) {
        try (Story story = opened) {
            AtomicLong committed = new AtomicLong();
            EngineRuntime runtime = story.engine().runtime();
            for (int client = 0; client < CLIENTS; client++) {
                Session session = story.session("client-" + client);
                session.setDeadlockTimeout(Duration.ZERO);
                SplittableRandom random = new SplittableRandom(client);
                runtime.start(Internals.backend(session).proc(), () -> {
                    for (int i = 0; i < TRANSACTIONS; i++) {
                        committed.addAndGet(transaction(story, session, random));
                    }
                });
            }
            runtime.join();

            assertThat(story.balances()).hasSize(ROWS);
            assertThat(story.balances().stream().mapToLong(balance -> balance).sum())
                    .isEqualTo(committed.get());
            assertThat(story.db.counters().get(Counter.PRUNES)).isPositive();
            assertThat(story.locks()).isEmpty();
        }
    }

    /** Returns what it added to the balances. */
    @SuppressWarnings("ThreadPriorityCheck") // On few cores, threads meet only if they give way.
    private static long transaction(Story story, Session session, SplittableRandom random) {
        try {
            if (random.nextInt(100) == 0) {
                session.vacuum(story.tellers); // A policy may give up its wait for another vacuum.
            }
            session.begin(random.nextInt(5) == 0 ? Isolation.REPEATABLE_READ : Isolation.READ_COMMITTED);
            long added = 0;
            for (int steps = 1 + random.nextInt(3); steps > 0; steps--) {
                boolean undo = random.nextInt(6) == 0;
                if (undo || random.nextInt(6) == 0) {
                    session.savepoint("s");
                }
                long change = step(story, session, random);
                Thread.yield();
                if (undo) {
                    session.rollbackTo("s");
                }
                added += undo ? 0 : change;
            }
            assertThat(session.execute(story.tellers.select()))
                    .as("rows in one snapshot")
                    .isGreaterThanOrEqualTo(ROWS);
            if (random.nextInt(10) > 0) {
                session.commit();
                return added;
            }
        } catch (TuplockException e) {
            assertThat(e.sqlState()).as(e.getMessage()).isIn("40001", "40P01", "55P03");
        } finally {
            session.rollback();
        }
        return 0;
    }

    private static long step(Story story, Session session, SplittableRandom random) {
        int tid = 1 + random.nextInt(ROWS);
        switch (random.nextInt(8)) {
            case 0 ->
                session.rows(story.delete, tid)
                        .forEach(row -> session.execute(story.tellers.insert(), tid, 1, row.get(BALANCE)));
            case 1, 2, 3 ->
                session.execute(
                        story.lock(RowLockMode.values()[random.nextInt(4)], WaitPolicy.values()[random.nextInt(3)]),
                        tid);
            default -> {
                int delta = random.nextInt(1000);
                return delta * session.execute(story.add, tid, delta);
            }
        }
        return 0;
    }
}
