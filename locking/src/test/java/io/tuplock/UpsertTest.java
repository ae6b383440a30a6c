package io.tuplock;

import static io.tuplock.Story.BALANCE;
import static io.tuplock.Story.failsWith;
import static io.tuplock.Story.waits;
import static io.tuplock.model.Isolation.REPEATABLE_READ;
import static io.tuplock.model.RowLockMode.EXCLUSIVE;
import static io.tuplock.model.RowLockMode.NO_KEY_EXCLUSIVE;
import static io.tuplock.model.RowLockMode.SHARE;
import static org.assertj.core.api.Assertions.assertThat;

import io.tuplock.Story.Step;
import io.tuplock.internal.access.Internals;
import io.tuplock.internal.backend.Backend;
import io.tuplock.internal.executor.SpeculativeInsert;
import io.tuplock.internal.index.Index;
import io.tuplock.internal.lmgr.LockInfo;
import io.tuplock.internal.lmgr.LockKind;
import io.tuplock.internal.runtime.LatchKind;
import io.tuplock.internal.table.Relation;
import io.tuplock.internal.tuple.HeapTuple;
import io.tuplock.internal.xact.Snapshot;
import io.tuplock.internal.xact.Xid;
import io.tuplock.model.Counter;
import io.tuplock.model.RowLockMode;
import io.tuplock.model.TuplockException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** INSERT ... ON CONFLICT (tid), with DO NOTHING and with DO UPDATE SET tbalance = tbalance + 1. */
class UpsertTest {
    @AutoClose
    private final Story story = Story.keyed("fair-queue", 1);

    private final Session alice = story.begin("alice");
    private final Session bob = story.begin("bob");
    private final Statement insert = story.tellers.insert();

    @Test
    void aFreeKeyIsInsertedAndATakenOneUpdated() {
        story.db.createIndex(story.tellers, "by_balance", "tbalance");

        assertThat(doUpdate(alice, 1, 2)).containsExactly("updated to 1", "inserted");
        assertThat(story.locks()).map(LockInfo::kind).containsExactly(LockKind.TRANSACTION);
        alice.commit();
        assertThat(bob.execute(story.tellers.select().byIndex("by_balance"), 1)).isOne();
        assertThat(bob.execute(story.tellers.select().byIndex("by_balance"), 100))
                .isOne();
        failsWith("23514", () -> doUpdate(bob, -1));
    }

    @Test
    void doNothingNeitherLocksTheRowNorWaitsForItsLockers() {
        alice.execute(story.lock(EXCLUSIVE), 1);

        assertThat(doNothing(bob, 1, 2, 2)).containsExactly("left", "inserted", "left");
        assertThat(bob.counters().get(Counter.HEAP_LOCK_TUPLE)).isZero();
    }

    @Test
    void oneCommandCannotUpdateARowTwice() {
        TuplockException error = failsWith("21000", () -> doUpdate(alice, 1, 1));

        assertThat(error).hasMessage("ON CONFLICT DO UPDATE command cannot affect row a second time");
        assertThat(error.hint().orElseThrow()).contains("duplicate constrained values");
    }

    @ParameterizedTest
    @CsvSource({"true, updated to 8", "false, inserted"})
    void itWaitsToLearnWhetherAnInsertCommits(boolean commits, String outcome) {
        alice.execute(insert, 2, 1, 7);
        Step<List<String>> upsert = Story.start(bob, () -> doUpdate(bob, 2)).isWaiting();
        assertThat(story.db.waits()).map(Wait::lock).containsExactly("ShareLock on transaction 4");
        if (commits) {
            alice.commit();
        }
        alice.rollback();

        assertThat(upsert.completes()).containsExactly(outcome);
        assertThat(story.locks()).map(LockInfo::kind).containsExactly(LockKind.TRANSACTION);
    }

    @Test
    void itStartsOverIfTheRowIsDeletedWhileItWaitsForTheLock() {
        alice.execute(story.lock(SHARE), 1);
        Step<List<String>> upsert = Story.start(bob, () -> doUpdate(bob, 1)).isWaiting();
        alice.execute(story.delete, 1);
        alice.commit();

        assertThat(upsert.completes()).containsExactly("inserted");
        assertThat(story.locks()).as("its place in line").map(LockInfo::kind).doesNotContain(LockKind.VARIANT);
    }

    @Test
    void itGivesUpItsPlaceInLineOnceItHasUpdated() {
        alice.execute(story.lock(SHARE), 1);
        Step<List<String>> upsert = Story.start(bob, () -> doUpdate(bob, 1)).isWaiting();
        alice.commit();

        assertThat(upsert.completes()).containsExactly("updated to 1");
        assertThat(story.locks()).map(LockInfo::kind).doesNotContain(LockKind.VARIANT);
    }

    @Test
    void aRowIsWithdrawnIfARivalSlipsInAfterTheLook() {
        story.spy()
                .afterRelease(LatchKind.INDEX, 1, () -> story.session("carol").execute(insert, 2, 1, 7));

        assertThat(doUpdate(alice, 2)).containsExactly("updated to 8");
        assertThat(story.line(3).rawXmin()).isEqualTo(Xid.NONE);
        assertThat(alice.counters().get(Counter.ROWS_DELETED)).isOne();
        alice.commit();
        assertThat(story.balances()).containsExactly(0, 8);
    }

    @Test
    void anInserterWaitsOnTheTokenWhileTheRowMayStillBeWithdrawn() {
        story.db.createUniqueIndex(story.tellers, "by_balance", "tbalance");
        Session carol = story.begin("carol");
        carol.execute(insert, 9, 1, 100);
        Step<List<String>> upsert =
                Story.start(alice, () -> doNothing(alice, 2)).isWaiting();
        Step<Long> plain = waits(bob, insert, 2, 1, 5);

        assertThat(story.db.waits())
                .map(Wait::toString)
                .contains("bob waits for ShareLock on speculative token of transaction 5, behind alice");
        carol.rollback();
        assertThat(upsert.completes()).containsExactly("inserted");
        plain.isWaiting();
        alice.commit();
        plain.failsWith("23505");
    }

    @Test
    void repeatableReadRefusesARivalThatItCannotSeeUnlessItIsItsOwn() {
        Session reader = story.begin("reader", REPEATABLE_READ);
        assertThat(doNothing(reader, 1, 3, 3)).containsExactly("left", "inserted", "left");
        alice.execute(insert, 2, 1, 0);
        alice.commit();

        failsWith("40001", () -> doNothing(reader, 2));
    }

    @ParameterizedTest
    @ValueSource(strings = {"update", "delete"})
    void repeatableReadRefusesARowThatChangesWhileItWaits(String change) {
        Session reader = story.begin("reader", REPEATABLE_READ);
        alice.execute(story.lock(SHARE), 1);
        Step<List<String>> upsert =
                Story.start(reader, () -> doUpdate(reader, 1)).isWaiting();
        alice.execute(change.equals("update") ? story.add : story.delete, 1, 1);
        alice.commit();

        assertThat(upsert.failsWith("40001")).hasMessageEndingWith("concurrent " + change);
    }

    private List<String> doNothing(Session session, int... tids) {
        return upsert(session, null, tids);
    }

    private List<String> doUpdate(Session session, int... tids) {
        return upsert(session, NO_KEY_EXCLUSIVE, tids);
    }

    private List<String> upsert(Session session, RowLockMode mode, int[] tids) {
        Backend backend = Internals.backend(session);
        Relation relation = story.relation();
        List<Index> arbiters = relation.indexes().subList(0, 1);
        return Plan.UNPARTITIONED.run(session, table -> {
            Snapshot snapshot = backend.snapshot();
            SpeculativeInsert speculative = new SpeculativeInsert(backend, table);
            List<String> outcomes = new ArrayList<>();
            for (int tid : tids) {
                if (speculative.insert(relation, Plan.teller(story, tid, 100), arbiters, mode, snapshot)) {
                    outcomes.add("inserted");
                } else if (mode == null) {
                    outcomes.add("left");
                } else {
                    HeapTuple updated = table.updateLocked(relation, speculative.existing());
                    outcomes.add("updated to " + updated.getInt(BALANCE));
                }
                speculative.release();
            }
            return outcomes;
        });
    }
}
