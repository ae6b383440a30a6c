package io.tuplock;

import static io.tuplock.Story.BALANCE;
import static io.tuplock.Story.failsWith;
import static io.tuplock.Story.waits;
import static org.assertj.core.api.Assertions.assertThat;

import io.tuplock.Story.Step;
import io.tuplock.internal.access.Internals;
import io.tuplock.internal.backend.Backend;
import io.tuplock.internal.page.Tid;
import io.tuplock.internal.xact.Snapshot;
import io.tuplock.model.Counter;
import io.tuplock.model.Isolation;
import io.tuplock.model.LockMode;
import io.tuplock.model.WaitPolicy;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class TransactionTest {
    @AutoClose
    private final Story story = Story.keyed("combined", 2);

    private final Session alice = story.session("alice");

    @Test
    void aStatementDoesNotSeeTheVersionsThatItMakes() {
        alice.begin();
        Statement addToAll = story.tellers.update((old, row, args) -> row.setInt(BALANCE, old.getInt(BALANCE) + 1));
        for (int i = 0; i < 300; i++) {
            assertThat(alice.execute(addToAll)).isEqualTo(2);
        }

        assertThat(story.balances()).containsExactly(0, 0);
        alice.commit();
        assertThat(story.balances()).containsExactly(300, 300);
    }

    @Test
    void savepointsNestAndTheLatestOfOneNameIsMeant() {
        alice.begin();
        for (int depth = 0; depth < 10; depth++) {
            alice.savepoint("s");
            alice.execute(story.add, 1, 1 << depth);
        }
        alice.rollbackTo("s");
        alice.release("s");
        alice.release("s");
        alice.rollbackTo("s");
        alice.execute(story.add, 2, 5);
        alice.commit();

        assertThat(story.balances()).containsExactly(127, 5);
    }

    @Test
    void aSnapshotKeepsCountingASubtransactionAsRunningAfterItsParentCommits() {
        alice.begin();
        alice.savepoint("s");
        alice.execute(story.add, 1, 10);
        story.session("later").execute(story.add, 2, 1);
        Session reader = story.begin("reader", Isolation.REPEATABLE_READ);
        reader.execute(story.select, 2);
        alice.commit();

        assertThat(story.balances()).containsExactly(10, 1);
        assertThat(reader.rows(story.select, 1).get(0).get(BALANCE)).isEqualTo(0);
    }

    @Test
    void anErrorEndsTheTransactionAtOnceAndBlocksItUntilRollback() {
        alice.begin();
        alice.execute(story.add, 1, 10);
        Step<Long> update = waits(story.session("bob"), story.add, 1, 1);
        failsWith("23505", () -> alice.execute(story.tellers.insert(), 2));

        update.completes();
        failsWith("25P02", () -> alice.execute(story.select, 1));
        failsWith("25P02", () -> alice.savepoint("s"));
        failsWith("25P02", alice::commit);
        assertThat(alice.execute(story.select, 1)).isOne();
        assertThat(story.balances()).containsExactly(1, 0);
        assertThat(alice.counters().get(Counter.ROLLBACKS)).isOne();
    }

    @Test
    void anErrorUnderASavepointCostsOnlyTheSavepoint() {
        alice.begin();
        alice.execute(story.add, 1, 10);
        alice.savepoint("s");
        alice.execute(story.add, 2, 10);
        failsWith("3B001", () -> alice.rollbackTo("other"));
        failsWith("25P02", () -> alice.release("s"));
        alice.rollbackTo("s");
        alice.commit();

        assertThat(story.balances()).containsExactly(10, 0);
    }

    @Test
    void committingAFailedSavepointRollsEverythingBack() {
        alice.begin();
        alice.execute(story.add, 1, 10);
        alice.savepoint("s");
        failsWith("23502", () -> alice.execute(story.tellers.insert()));
        failsWith("25P02", alice::commit);

        assertThat(story.session("bob").execute(story.add, 1, 1)).isOne();
        assertThat(story.balances()).containsExactly(1, 0);
    }

    @Test
    void commandsThatNeedABlockOrCannotHaveOneSaySo() {
        failsWith("25P01", () -> alice.savepoint("s"));
        failsWith("25P01", () -> alice.lockTable(story.tellers, LockMode.SHARE, WaitPolicy.WAIT));
        alice.begin();
        failsWith("25001", alice::begin);
        failsWith("25001", () -> alice.vacuum(story.tellers));
    }

    @Test
    void aStatementStillSeesTheVersionsThatItReplaces() {
        alice.begin();
        alice.execute(story.add, 2, 1);
        Backend backend = Internals.backend(alice);
        List<Boolean> seen = new ArrayList<>();
        Snapshot snapshot = backend.snapshot();
        alice.query(
                story.add,
                row -> IntStream.rangeClosed(2, 4)
                        .forEach(line -> seen.add(backend.heap().sees(story.relation(), Tid.of(0, line), snapshot))),
                2,
                1);

        assertThat(seen).containsExactly(false, true, false);
    }

    @Test
    void anErrorUnderASavepointLetsItsWaitersThroughAtOnce() {
        alice.begin();
        alice.savepoint("s");
        alice.execute(story.add, 1, 10);
        Step<Long> update = waits(story.session("bob"), story.add, 1, 1);
        failsWith("23502", () -> alice.execute(story.tellers.update((old, row, args) -> row.setNull(0))));

        assertThat(update.completes()).isOne();
        assertThat(story.balances()).containsExactly(1, 0);
    }

    @Test
    void aSavepointEndsWithItsTransactionOrARollbackToAnEarlierOne() {
        alice.begin();
        alice.savepoint("outer");
        alice.savepoint("inner");
        alice.rollbackTo("outer");
        failsWith("3B001", () -> alice.rollbackTo("inner"));
        alice.rollback();
        failsWith("25P01", () -> alice.rollbackTo("outer"));
        failsWith("25P01", () -> alice.release("outer"));
        alice.begin();

        failsWith("3B001", () -> alice.rollbackTo("outer"));
    }

    @Test
    void aCancelWhileIdleDoesNotReachTheNextStatement() {
        alice.cancel();
        alice.vacuum(story.tellers);
        alice.cancel();

        assertThat(alice.execute(story.select, 1)).isOne();
    }

    @Test
    void repeatableReadTakesItsSnapshotBeforeItWaitsForTheTableAndReadCommittedAfter() {
        alice.begin();
        alice.lockTable(story.tellers, LockMode.ACCESS_EXCLUSIVE, WaitPolicy.WAIT);
        alice.execute(story.delete, 1);
        Step<Long> old = waits(story.begin("old", Isolation.REPEATABLE_READ), story.select, 1);
        Step<Long> fresh = waits(story.begin("fresh"), story.select, 1);
        alice.commit();

        assertThat(List.of(old.completes(), fresh.completes())).containsExactly(1L, 0L);
    }
}
