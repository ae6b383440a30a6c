package io.tuplock;

import static io.tuplock.Story.BALANCE;
import static io.tuplock.Story.failsWith;
import static io.tuplock.Story.inStatement;
import static io.tuplock.Story.waits;
import static io.tuplock.model.Isolation.REPEATABLE_READ;
import static io.tuplock.model.RowLockMode.EXCLUSIVE;
import static io.tuplock.model.RowLockMode.KEY_SHARE;
import static io.tuplock.model.WaitPolicy.NOWAIT;
import static io.tuplock.model.WaitPolicy.SKIP_LOCKED;
import static io.tuplock.model.WaitPolicy.WAIT;
import static org.assertj.core.api.Assertions.assertThat;

import io.tuplock.Story.Step;
import io.tuplock.internal.access.Internals;
import io.tuplock.internal.backend.Backend;
import io.tuplock.internal.backend.TransactionBlock;
import io.tuplock.internal.executor.LockRows;
import io.tuplock.internal.executor.ModifyTable;
import io.tuplock.internal.executor.ModifyTable.Outcome;
import io.tuplock.internal.lmgr.LockKind;
import io.tuplock.internal.page.Tid;
import io.tuplock.internal.table.Relation;
import io.tuplock.internal.tuple.HeapTuple;
import io.tuplock.internal.tuple.TupleBuilder;
import io.tuplock.model.Counter;
import io.tuplock.model.Isolation;
import io.tuplock.model.TuplockException;
import io.tuplock.model.WaitPolicy;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What only SQL can ask of the executor: one row reached twice, nested commands, and moves between partitions. */
class ExecutorTest {
    private static final long FIRST = Tid.of(0, 1);
    private static final Plan PLAN = Plan.UNPARTITIONED;

    @AutoClose
    private final Story story = Story.keyed("master", 1);

    private final Relation relation = story.relation();
    private final Session alice = story.begin("alice");
    private final Session bob = story.begin("bob");

    @Test
    void aCommandChangesARowOnlyOnce() {
        alice.execute(story.add, 1, 10);
        List<Object> outcomes = PLAN.run(
                alice,
                table -> List.of(
                        table.update(relation, story.line(2)),
                        table.update(relation, story.line(2)),
                        table.delete(relation, Tid.of(0, 2), false)));
        alice.commit();

        assertThat(outcomes).containsExactly(Outcome.CHANGED, Outcome.SKIPPED, false);
        assertThat(story.balances()).containsExactly(11);
    }

    @ParameterizedTest
    @ValueSource(strings = {"master", "combined", "fair-queue"})
    void aCommandThatMeetsItsOwnVersionAtTheEndOfTheChainLeavesIt(String variant) {
        try (Story other = Story.keyed(variant, 1)) {
            other.session("bob").execute(other.add, 1, 10);
            Session session = other.begin("alice");
            List<Outcome> outcomes = PLAN.run(
                    session,
                    table -> List.of(
                            table.update(other.relation(), other.line(1)),
                            table.update(other.relation(), other.line(1))));
            session.commit();

            assertThat(outcomes).containsExactly(Outcome.CHANGED, Outcome.SKIPPED);
            assertThat(other.balances()).containsExactly(11);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"updated", "deleted"})
    void aRowThatANestedCommandChangedIsAnError(String verb) {
        Backend backend = Internals.backend(alice);
        TuplockException error = failsWith(
                "27000",
                () -> PLAN.run(alice, table -> {
                    backend.heap().transaction().incrementCommandCounter();
                    ModifyTable nested = new ModifyTable(backend, new TupleBuilder());
                    nested.begin(PLAN);
                    nested.update(relation, story.line(1));
                    return verb.equals("updated")
                            ? table.update(relation, story.line(1))
                            : table.delete(relation, FIRST, false);
                }));

        assertThat(error).hasMessageStartingWith("tuple to be " + verb + " was already modified");
    }

    @Test
    void aVersionThatTheCommandCannotSeeIsAnError() {
        bob.execute(story.add, 1, 1);
        alice.savepoint("s");

        assertThat(failsWith("55000", () -> PLAN.run(alice, table -> table.update(relation, story.line(2)))))
                .hasMessage("attempted to update invisible tuple");
        alice.rollbackTo("s");
        assertThat(failsWith("55000", () -> PLAN.run(alice, table -> table.delete(relation, Tid.of(0, 2), false))))
                .hasMessage("attempted to delete invisible tuple");
        alice.rollbackTo("s");
        assertThat(failsWith("XX000", () -> lock(alice, Tid.of(0, 2), WAIT)))
                .hasMessage("attempted to lock invisible tuple");
    }

    @Test
    void whoeverWaitedForARowThatMovedToAnotherPartitionFails() {
        Outcome outcome = new Plan(0).run(alice, table -> table.update(relation, story.line(1)));
        Step<Long> update = waits(bob, story.add, 1, 1);
        Step<Long> lock = waits(story.begin("carol"), story.lock(KEY_SHARE), 1);
        alice.commit();

        assertThat(outcome).isEqualTo(Outcome.MOVED);
        assertThat(story.versionsOf(1)).map(RowVersion::ctid).containsExactly(Tid.MOVED_PARTITIONS);
        assertThat(update.failsWith("40001")).hasMessageContaining("moved to another partition");
        assertThat(lock.failsWith("40001")).hasMessageContaining("moved to another partition");
    }

    @Test
    void aLockSaysWhetherItFollowedTheChainAndCanSkipAVersionFurtherOn() {
        Session writer = story.session("writer");
        writer.execute(story.add, 1, 10);
        assertThat(lock(alice, Tid.of(0, 2), WAIT)).isEqualTo("10");
        assertThat(lock(alice, FIRST, WAIT)).isEqualTo("10, rechecked");
        alice.execute(story.add, 1, 1);

        assertThat(lock(bob, FIRST, SKIP_LOCKED)).isEqualTo("skipped");
        failsWith("55P03", () -> lock(bob, FIRST, NOWAIT));
        assertThat(bob.counters().get(Counter.CHAIN_WAIT)).isZero();
    }

    @ParameterizedTest
    @CsvSource({"master, false", "master, true", "fair-queue, false", "fair-queue, true"})
    void aChainEndsAtALineThatIsFreeOrHoldsAnotherRow(String variant, boolean reused) {
        try (Story other = Story.keyed(variant, 1)) {
            Session session = other.session("alice");
            session.execute(other.renumber(), 1, 2);
            session.execute(other.tellers.insert(), 3, 1, 0);
            other.line(1).setCtid(reused ? Tid.of(0, 3) : Tid.of(1, 1));
            session.begin();

            assertThat(PLAN.<Boolean>run(session, table -> table.delete(other.relation(), FIRST, false)))
                    .isFalse();
            assertThat(session.execute(other.select, 3)).isOne();
        }
    }

    @Test
    void theIsolationLevelCanChangeOnlyBeforeTheFirstQueryAndOutsideSavepoints() {
        TransactionBlock block = Internals.backend(alice).block();
        block.setIsolation(REPEATABLE_READ);
        alice.savepoint("s");
        assertThat(failsWith("25001", () -> block.setIsolation(Isolation.READ_COMMITTED)))
                .hasMessageEndingWith("must not be called in a subtransaction");
        alice.execute(story.select, 1);
        block.setIsolation(REPEATABLE_READ);

        assertThat(failsWith("25001", () -> block.setIsolation(Isolation.READ_COMMITTED)))
                .hasMessageEndingWith("must be called before any query");
        failsWith("3B001", () -> alice.release("other"));
        failsWith("25P02", () -> block.setIsolation(REPEATABLE_READ));
        failsWith("25P02", alice::begin);
    }

    @Test
    void aListenerHearsOfEachEndWhileTheLocksAreStillHeld() {
        List<String> heard = new ArrayList<>();
        Backend backend = Internals.backend(alice);
        backend.block()
                .listen((level, committed) -> heard.add(
                        level + " " + committed + " " + backend.locker().heldCount(LockKind.RELATION)));
        alice.savepoint("outer");
        alice.savepoint("inner");
        alice.execute(story.add, 1, 1);
        alice.release("inner");
        alice.rollbackTo("outer");
        alice.commit();

        assertThat(heard).containsExactly("2 true 1", "1 false 1", "0 true 0");
    }

    @ParameterizedTest
    @CsvSource({"false, 0", "true, 10 later"})
    void aTriggerGetsTheLastVersionAndLearnsWhetherItIsALaterOne(boolean updated, String expected) {
        if (updated) {
            story.session("writer").execute(story.add, 1, 10);
        }

        assertThat(lockForTrigger(alice)).isEqualTo(expected);
        failsWith("55P03", () -> lock(bob, FIRST, NOWAIT));
    }

    @ParameterizedTest
    @ValueSource(strings = {"update", "delete"})
    void aTriggerAtRepeatableReadFailsOnARowThatHasChanged(String change) {
        Session strict = story.begin("strict", REPEATABLE_READ);
        assertThat(lockForTrigger(strict)).isEqualTo("0");
        strict.rollback();
        strict.begin(REPEATABLE_READ);
        story.session("writer").execute(change.equals("update") ? story.add : story.delete, 1, 10);

        assertThat(failsWith("40001", () -> lockForTrigger(strict))).hasMessageEndingWith("concurrent " + change);
        assertThat(lockForTrigger(alice)).isEqualTo(change.equals("update") ? "10 later" : "skipped");
    }

    private String lockForTrigger(Session session) {
        return PLAN.run(session, table -> {
            HeapTuple locked = table.lockForTrigger(relation, FIRST, EXCLUSIVE);
            return locked == null ? "skipped" : locked.getInt(BALANCE) + (table.lockedLaterVersion() ? " later" : "");
        });
    }

    private String lock(Session session, long tid, WaitPolicy policy) {
        return inStatement(session, backend -> {
            LockRows rows = new LockRows(backend);
            rows.begin(PLAN, EXCLUSIVE, policy);
            String result = !rows.lock(relation, tid)
                    ? "skipped"
                    : rows.lockedRow().getInt(BALANCE) + (rows.wasRechecked() ? ", rechecked" : "");
            rows.end();
            return result;
        });
    }
}
