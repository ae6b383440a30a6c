package io.tuplock;

import static io.tuplock.Story.BALANCE;
import static io.tuplock.Story.TID;
import static io.tuplock.Story.failsWith;
import static io.tuplock.Story.inStatement;
import static io.tuplock.Story.waits;
import static io.tuplock.model.RowLockMode.SHARE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.tuplock.Story.Step;
import io.tuplock.internal.access.Internals;
import io.tuplock.internal.backend.Backend;
import io.tuplock.internal.index.ColumnKey;
import io.tuplock.internal.index.Index;
import io.tuplock.internal.index.IndexTuple;
import io.tuplock.internal.index.KeyRange;
import io.tuplock.internal.index.TidList;
import io.tuplock.internal.page.Page;
import io.tuplock.internal.table.Relation;
import io.tuplock.internal.table.Storage;
import io.tuplock.internal.tuple.HeapTuple;
import io.tuplock.model.Counter;
import io.tuplock.model.Isolation;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class IndexTest {
    @AutoClose
    private final Story story = Story.keyed("master", 3);

    private final Session alice = story.session("alice");
    private final Session bob = story.session("bob");
    private final Statement insert = story.tellers.insert();

    @Test
    void aSecondInserterWaitsToLearnWhetherItIsADuplicate() {
        alice.begin();
        alice.execute(insert, 7);
        Step<Long> afterRollback = waits(bob, insert, 7);
        alice.rollback();
        assertThat(afterRollback.completes()).isOne();

        alice.begin();
        alice.execute(insert, 8);
        Step<Long> afterCommit = waits(bob, insert, 8);
        alice.commit();
        assertThat(afterCommit.failsWith("23505"))
                .hasMessage("duplicate key value violates unique constraint \"tellers_pkey\"");
    }

    @Test
    void anInserterWaitsForTheDeleterOfItsKey() {
        alice.begin();
        alice.execute(story.delete, 1);
        Step<Long> step = waits(bob, insert, 1, 1, 5);
        alice.commit();
        step.completes();

        assertThat(story.balances()).containsExactly(5, 0, 0);
        failsWith("23505", () -> bob.execute(story.renumber(), 1, 2));
    }

    @Test
    void aPlainIndexReturnsEqualKeysInHeapOrderAndRulesOutHotUpdates() {
        story.db.createIndex(story.tellers, "by_balance", "tbalance");
        alice.execute(story.add, 1, 0);
        alice.execute(story.add, 2, 5);
        alice.execute(story.add, 2, -5);

        assertThat(alice.rows(story.tellers.select().byIndex("by_balance"), 0))
                .map(row -> row.get(TID))
                .containsExactly(1, 3, 2);
        assertThat(alice.counters().get(Counter.ROWS_HOT_UPDATED)).isOne();
    }

    @Test
    void anIndexBuiltOverAHotChainServesOldSnapshotsToo() {
        bob.begin(Isolation.REPEATABLE_READ);
        bob.execute(story.select, 1);
        alice.execute(story.add, 1, 5);
        alice.execute(story.add, 2, 6);
        story.db.createUniqueIndex(story.tellers, "by_balance", "tbalance");
        Statement byBalance = story.tellers.select().byIndex("by_balance");

        assertThat(bob.execute(byBalance, 0)).isEqualTo(3);
        assertThat(bob.execute(byBalance, 5)).isZero();
        assertThat(alice.rows(byBalance, 0)).map(row -> row.get(TID)).containsExactly(3);
        assertThat(alice.execute(byBalance, 5)).isOne();
    }

    @Test
    void aUniqueIndexIsRefusedOverDuplicatesButNotOverNulls() {
        assertThat(failsWith("23505", () -> story.db.createUniqueIndex(story.tellers, "u", "bid")))
                .hasMessage("could not create unique index \"u\"");
        story.db.createUniqueIndex(story.tellers, "u", "bid", "filler");
        alice.execute(insert, 4, 1, 0, null);
        alice.execute(insert, 5, 1, 0, "a");

        failsWith("23505", () -> alice.execute(insert, 6, 1, 0, "a  "));
        assertThat(alice.execute(story.tellers.select().byIndex("u"), 1, "a")).isOne();
        assertThat(alice.execute(story.tellers.select().byIndex("u"), 1, null)).isZero();
        assertThat(alice.execute(story.select, 1L << 32 | 1)).isZero();
    }

    @Test
    void manyKeysAreAllFoundAfterGrowthDeletesAndVacuum() {
        for (int tid = 4; tid <= 3000; tid++) {
            alice.execute(insert, tid, 1, -tid);
        }
        alice.execute(story.tellers.delete().where((row, args) -> row.getInt(TID) % 3 != 0));
        alice.vacuum(story.tellers);
        assertThat(entries(0)).isEqualTo(1000);
        for (int tid = 3001; tid <= 4000; tid++) {
            alice.execute(insert, tid, 1, -tid);
        }

        for (int tid = 4; tid <= 4000; tid++) {
            assertThat(alice.rows(story.select, tid))
                    .map(row -> row.get(BALANCE))
                    .containsExactly(tid > 3000 || tid % 3 == 0 ? new Object[] {-tid} : new Object[0]);
        }
    }

    @Test
    void aBuildJudgesVersionsByTheHorizonOfNowHoweverLongItsSessionWasIdle() {
        alice.execute(story.delete, 1);
        story.engine()
                .storage()
                .createIndex(Internals.backend(bob).heap(), story.relation(), "late", new ColumnKey(TID), false);

        assertThat(entries(1)).isEqualTo(2);
    }

    @Test
    void aLookupDropsEntriesThatNobodyCanUse() {
        alice.execute(story.delete, 1);
        assertThat(entries(0)).isEqualTo(3);
        alice.execute(story.select, 1);

        assertThat(entries(0)).isEqualTo(2);
    }

    @Test
    void aLookupDropsEveryDeadEntryOfACommonKey() {
        story.db.createIndex(story.tellers, "by_branch", "bid");
        for (int tid = 4; tid <= 1000; tid++) {
            alice.execute(insert, tid, 1, 0);
        }
        alice.execute(story.tellers.delete().where((row, args) -> row.getInt(TID) % 100 != 1));

        assertThat(alice.execute(story.tellers.select().byIndex("by_branch"), 1))
                .isEqualTo(10);
        assertThat(entries(1)).isEqualTo(10);
    }

    @Test
    void aUniqueCheckHintsALockThatHasEndedButNotOneThatHasNot() {
        alice.execute(story.lock(SHARE), 1);
        story.begin("carol").execute(story.lock(SHARE), 2);
        failsWith("23505", () -> bob.execute(insert, 1));
        failsWith("23505", () -> bob.execute(insert, 2));

        assertThat(List.of(story.line(1), story.line(2)))
                .map(HeapTuple::infomask)
                .containsExactly(0x09D1, 0x01D1);
    }

    @Test
    void theEntryOfAnInsertIsDroppedOnlyOnceItHasAborted() {
        alice.begin();
        alice.execute(insert, 7);
        assertThat(bob.execute(story.select, 7)).isZero();
        assertThat(entries(0)).isEqualTo(4);
        alice.rollback();
        bob.execute(story.select, 7);

        assertThat(entries(0)).isEqualTo(3);
    }

    @Test
    void anInsertDropsTheDeadEntriesOfItsKey() {
        for (int round = 0; round < 3; round++) {
            alice.execute(story.tellers.delete().where((row, args) -> row.getInt(TID) == 1));
            alice.execute(insert, 1);
        }

        assertThat(entries(0)).isEqualTo(3);
    }

    @Test
    void anIndexThatIsRefusedOrDroppedGivesItsPagesToTheNext() {
        Storage storage = story.engine().storage();
        long before = storage.memory().allocatedBytes();
        failsWith("23505", () -> story.db.createUniqueIndex(story.tellers, "u", "bid"));
        story.db.createIndex(story.tellers, "u", "tbalance");
        storage.dropIndex(
                Story.proc(alice), story.relation(), story.relation().indexes().get(1));
        alice.execute(story.add, 1, 1);
        story.db.createIndex(story.tellers, "v", "tbalance");

        assertThat(storage.memory().allocatedBytes() - before).isEqualTo(Page.SIZE);
        assertThat(alice.counters().get(Counter.ROWS_HOT_UPDATED)).isOne();
    }

    @Test
    void aNewUniqueIndexListsWhatOldSnapshotsSeeButChecksOnlyWhatIsLive() {
        alice.begin();
        alice.execute(story.delete, 1);
        alice.execute(story.add, 2, 5);
        story.begin("reader", Isolation.REPEATABLE_READ).execute(story.select, 1);
        alice.commit();
        story.db.createUniqueIndex(story.tellers, "u", "tbalance");

        assertThat(entries(1)).isEqualTo(4);
        failsWith("23505", () -> alice.execute(insert, 4, 1, 5));
    }

    @Test
    void anIndexCanBeSetAsideAndComeBack() {
        Storage storage = story.engine().storage();
        Index key = story.relation().indexes().get(0);
        storage.setMaintained(Story.proc(alice), story.relation(), key, false);
        alice.begin();
        assertThat(alice.execute(insert, 1)).isOne();
        alice.rollback();
        storage.setMaintained(Story.proc(alice), story.relation(), key, true);

        failsWith("23505", () -> alice.execute(insert, 1));
    }

    @Test
    void aDroppedTableGivesBackItsIndexesAndItsPagesGoToTheNext() {
        Storage storage = story.engine().storage();
        long before = storage.memory().allocatedBytes();
        for (String name : List.of("first", "second")) {
            Table table = story.db.createTable(name, 10, Column.int4("n").primaryKey());
            alice.execute(table.insert(), 1);
            Relation relation = Internals.relation(table);
            assertThat(story.engine().relation(relation.id())).containsSame(relation);
            storage.dropRelation(Story.proc(alice), relation);
            assertThat(story.engine().relation(relation.id())).isEmpty();
        }

        assertThat(storage.memory().allocatedBytes() - before).isEqualTo(2 * Page.SIZE);
    }

    @Test
    void aKeyOfTextIsFoundByItsBytes() {
        Table table = story.db.createTable("names", Column.text("name").primaryKey(), Column.int4("n"));
        List<String> names = List.of("", "a", "ab", "ac", "x".repeat(200), "x".repeat(199) + "y");
        names.forEach(name -> alice.execute(table.insert(), name, name.length()));
        Statement rename = table.update((old, row, args) -> row.setString(0, args.getString(1)))
                .byKey();

        assertThat(names)
                .allSatisfy(name -> assertThat(alice.rows(table.select().byKey(), name))
                        .containsExactly(List.of(name, name.length())));
        assertThat(alice.execute(rename, "ab", "ab")).isOne();
        failsWith("23505", () -> alice.execute(rename, "ab", "ac"));
    }

    @Test
    void aTransactionsNewUniqueIndexChecksTheRowsThatItInsertedUnlessItDeletedThemAgain() {
        alice.begin();
        alice.execute(story.tellers.delete());
        alice.execute(insert, 7, 1, 0);
        alice.execute(insert, 8, 1, 0);
        alice.execute(story.delete, 7);
        alice.execute(story.lock(SHARE), 8);
        Function<Backend, Index> build = backend -> story.engine()
                .storage()
                .createIndex(backend.heap(), story.relation(), "u", new ColumnKey(BALANCE), true);
        Index index = inStatement(alice, build);
        story.engine().storage().dropIndex(Story.proc(alice), story.relation(), index);
        alice.execute(insert, 9, 1, 0);

        failsWith("23505", () -> inStatement(alice, build));
    }

    @Test
    void aRangeIsVisitedInKeyOrderInEitherDirection() {
        Table table = story.db.createTable("pairs", Column.text("a"), Column.int4("b"));
        story.db.createIndex(table, "ab", "a", "b");
        for (Integer b : new Integer[] {3, null, -1, 2, 1}) {
            List.of("y", "x", "xx").forEach(a -> alice.execute(table.insert(), a, b));
        }
        Function<Range, Statement> in = range -> table.select().byIndex("ab", range);
        Range x = Range.prefix(1);

        assertThat(alice.rows(in.apply(x), "x")).map(row -> row.get(1)).containsExactly(-1, 1, 2, 3, null);
        assertThat(alice.rows(in.apply(x.above()), "x", 1))
                .map(row -> row.get(1))
                .containsExactly(2, 3);
        assertThat(alice.rows(in.apply(x.atMost().descending()), "x", 1))
                .map(row -> row.get(1))
                .containsExactly(1, -1);
        assertThat(alice.rows(in.apply(x.atLeast().below()), "x", 1, 3))
                .map(row -> row.get(1))
                .containsExactly(1, 2);
        assertThat(alice.execute(in.apply(x.below()), "x", 1L << 40)).isEqualTo(4);
        assertThat(alice.execute(in.apply(x.below()), "x", null)).isZero();
        assertThat(alice.rows(in.apply(Range.all().above()).limit(1), "x")).containsExactly(List.of("xx", -1));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> in.apply(Range.prefix(2).below()))
                .withMessage("the range needs 3 columns, but index ab has 2");
    }

    @Test
    void aWaiterRechecksThatTheKeyIsStillInItsRange() {
        alice.begin();
        alice.execute(story.renumber(), 1, 9);
        Step<Long> step = waits(bob, story.tellers.delete().byKey(Range.all().atMost()), 2);
        alice.commit();

        assertThat(step.completes()).isOne();
        assertThat(alice.rows(story.tellers.select().byKey(Range.all())))
                .map(row -> row.get(TID))
                .containsExactly(3, 9);
    }

    @Test
    void aRangeOverAChainOlderThanItsIndexReturnsTheRowOnceAndInItsPlace() {
        bob.begin(Isolation.REPEATABLE_READ);
        bob.execute(story.select, 1);
        alice.execute(story.add, 1, 5);
        story.db.createIndex(story.tellers, "by_balance", "tbalance");
        Statement all = story.tellers.select().byIndex("by_balance", Range.all());

        assertThat(bob.rows(all)).map(row -> row.get(TID)).containsExactly(1, 2, 3);
        assertThat(alice.rows(all)).map(row -> row.get(TID)).containsExactly(2, 3, 1);
    }

    private int entries(int index) {
        KeyRange all = new KeyRange().startingWith(new IndexTuple());
        return story.relation()
                .indexes()
                .get(index)
                .peekEntries(all, new TidList())
                .size();
    }
}
