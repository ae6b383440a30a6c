package io.tuplock;

import static io.tuplock.Story.BALANCE;
import static io.tuplock.Story.TID;
import static io.tuplock.Story.failsWith;
import static io.tuplock.Story.waits;
import static io.tuplock.model.Isolation.REPEATABLE_READ;
import static io.tuplock.model.RowLockMode.EXCLUSIVE;
import static io.tuplock.model.RowLockMode.KEY_SHARE;
import static io.tuplock.model.WaitPolicy.NOWAIT;
import static org.assertj.core.api.Assertions.assertThat;

import io.tuplock.Story.Step;
import io.tuplock.model.Counter;
import io.tuplock.model.TmResult;
import io.tuplock.variant.RowChange;
import io.tuplock.variant.Variant;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

/** What a statement does with a row that changed after its snapshot. */
class RecheckTest {
    @EveryVariant(except = "wait-die")
    void aWaitingUpdateAddsToTheBalanceItsBlockerCommitted(String variant) {
        try (Story story = Story.keyed(variant, 1)) {
            Session alice = story.begin("alice");
            Session bob = story.session("bob");
            alice.execute(story.add, 1, 10);
            Step<List<List<Object>>> update =
                    Story.start(bob, () -> bob.rows(story.add, 1, 5)).isWaiting();
            alice.commit();

            assertThat(update.completes().get(0)).containsExactly(1, 1, 15, null);
            assertThat(bob.counters().get(Counter.EPQ_RECHECK)).isOne();
            assertThat(story.versionsOf(1))
                    .map(version -> version.values().get(BALANCE))
                    .containsExactly(0, 10, 15);
        }
    }

    @EveryVariant(except = "wait-die")
    void columnsThatTheWaiterLeavesAloneComeFromTheLastVersion(String variant) {
        try (Story story = Story.scanned(variant, 1)) {
            Session alice = story.begin("alice");
            alice.execute(
                    story.tellers.update((old, row, args) -> row.setInt(1, 42).setString(3, "x")));
            Step<Long> update = waits(story.session("bob"), story.add, 1, 5);
            alice.commit();
            update.completes();

            assertThat(alice.rows(story.select, 1)).containsExactly(List.of(1, 42, 5, "x" + " ".repeat(83)));
        }
    }

    @EveryVariant(except = "wait-die")
    void aRowWhoseKeyChangedIsSkippedButStaysLocked(String variant) {
        try (Story story = Story.keyed(variant, 1)) {
            Session alice = story.begin("alice");
            alice.execute(story.renumber(), 1, 9);
            Step<Long> update = waits(story.begin("bob"), story.add, 1, 5);
            alice.commit();

            assertThat(update.completes()).isZero();
            failsWith("55P03", () -> alice.execute(story.lock(EXCLUSIVE, NOWAIT), 9));
            assertThat(alice.execute(story.lock(KEY_SHARE, NOWAIT), 9)).isOne();
        }
    }

    @EveryVariant(except = "wait-die")
    void anUpdateWhoseRecomputedRowChangesTheKeyWaitsAgainForKeySharers(String variant) {
        try (Story story = Story.keyed(variant, 1)) {
            Session sharer = story.begin("sharer");
            Session alice = story.begin("alice");
            Session bob = story.session("bob");
            sharer.execute(story.lock(KEY_SHARE), 1);
            alice.execute(story.add, 1, 10);
            Statement addBalanceToKey =
                    story.tellers.update((old, row, args) -> row.setInt(TID, old.getInt(TID) + old.getInt(BALANCE)));
            Step<Long> update = waits(bob, addBalanceToKey);
            alice.commit();

            update.isWaiting();
            assertThat(story.db.waits().get(0).blockers()).containsExactly("sharer");
            sharer.commit();
            update.completes();
            assertThat(bob.execute(story.select, 11)).isOne();
        }
    }

    @EveryVariant(except = "wait-die")
    void aLockingSelectReturnsTheLastVersionOrNothing(String variant) {
        try (Story story = Story.scanned(variant, 3)) {
            Session alice = story.begin("alice");
            Session bob = story.session("bob");
            alice.execute(story.add, 1, 100);
            alice.execute(story.delete, 2);
            alice.execute(story.add, 3, 7);
            Statement firstSmall = story.tellers
                    .select()
                    .where((row, args) -> row.getInt(BALANCE) < 50)
                    .lock(EXCLUSIVE)
                    .limit(1);
            Step<List<List<Object>>> select =
                    Story.start(bob, () -> bob.rows(firstSmall)).isWaiting();
            alice.commit();

            assertThat(select.completes())
                    .singleElement()
                    .satisfies(row -> assertThat(row).startsWith(3, 1, 7));
        }
    }

    @EveryVariant
    void repeatableReadRefusesARowThatChanged(String variant) {
        try (Story story = Story.keyed(variant, 2)) {
            Session reader = story.begin("reader", REPEATABLE_READ);
            Session writer = story.session("writer");
            reader.execute(story.select, 1);
            writer.execute(story.add, 1, 10);
            writer.execute(story.delete, 2);
            reader.savepoint("s");

            assertThat(refusal(reader, story.add, 1)).endsWith("concurrent update");
            assertThat(refusal(reader, story.delete, 1)).endsWith("concurrent update");
            assertThat(refusal(reader, story.add, 2)).endsWith("concurrent delete");
            assertThat(refusal(reader, story.lock(EXCLUSIVE), 1)).endsWith("concurrent update");
            assertThat(refusal(reader, story.lock(EXCLUSIVE), 2)).endsWith("concurrent update");
            assertThat(reader.rows(story.lock(KEY_SHARE), 1).get(0).get(BALANCE))
                    .isEqualTo(0);
        }
    }

    @EveryVariant
    void repeatableReadTakesItsSnapshotAtTheFirstStatementAndSeesItsOwnChanges(String variant) {
        try (Story story = Story.keyed(variant, 2)) {
            Session reader = story.begin("reader", REPEATABLE_READ);
            Session writer = story.session("writer");
            writer.execute(story.add, 1, 10);
            reader.execute(story.add, 2, 1);
            writer.execute(story.add, 1, 10);

            assertThat(reader.rows(story.tellers.select()))
                    .map(row -> row.get(BALANCE))
                    .containsExactly(10, 1);
        }
    }

    @Test
    void aVariantThatStopsShortOfTheLastVersionIsNamed() {
        try (Story story = Story.keyed(onConflict(row -> row.lock(row.mode())), 1)) {
            Session alice = story.begin("alice");
            alice.execute(story.add, 1, 10);
            Step<Long> update = waits(story.session("bob"), story.add, 1, 5);
            alice.commit();

            assertThat(update.failsWith("XX000"))
                    .hasMessageStartingWith("variant wrong ended its search for the last version with UPDATED");
        }
    }

    @Test
    void aVariantThatNeverGetsOnCanBeCancelled() {
        Variant stuck = onConflict(row -> {
            row.read();
            return TmResult.OK;
        });
        try (Story story = new Story(Database.open(stuck), 1, true)) {
            Session alice = story.begin("alice");
            Session bob = story.session("bob");
            alice.execute(story.add, 1, 10);
            Step<Long> update = waits(bob, story.add, 1, 5);
            alice.commit();
            bob.cancel();

            update.failsWith("57014");
        }
    }

    private static Variant onConflict(Function<RowChange, TmResult> action) {
        return new Variant() {
            @Override
            public String name() {
                return "wrong";
            }

            @Override
            public TmResult onConflict(RowChange row) {
                return action.apply(row);
            }
        };
    }

    private static String refusal(Session session, Statement statement, int tid) {
        String message =
                failsWith("40001", () -> session.execute(statement, tid, 1)).getMessage();
        session.rollbackTo("s");
        return message;
    }
}
