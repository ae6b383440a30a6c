package io.tuplock;

import static io.tuplock.Story.BALANCE;
import static io.tuplock.Story.TID;
import static io.tuplock.Story.failsWith;
import static io.tuplock.Story.waits;
import static org.assertj.core.api.Assertions.assertThat;

import io.tuplock.Story.Step;
import io.tuplock.internal.access.Internals;
import io.tuplock.internal.backend.Backend;
import io.tuplock.internal.backend.Engine;
import io.tuplock.internal.page.LinePointer;
import io.tuplock.internal.page.Page;
import io.tuplock.internal.page.Tid;
import io.tuplock.internal.runtime.LatchKind;
import io.tuplock.internal.table.Relation;
import io.tuplock.internal.table.Vacuum;
import io.tuplock.internal.threads.ThreadsRuntime;
import io.tuplock.model.Counter;
import io.tuplock.model.Isolation;
import io.tuplock.model.RowLockMode;
import io.tuplock.variant.Variants;
import java.util.List;
import java.util.stream.IntStream;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PruneAndVacuumTest {
    @Test
    void aLoneUpdaterKeepsItsTableOnOnePage() {
        try (Story story = Story.scanned("master", 100)) {
            Session alice = story.session("alice");
            for (int i = 0; i < 2000; i++) {
                alice.execute(story.add, 1 + i % 50, 1);
            }

            assertThat(story.tellers.pageCount()).isOne();
            assertThat(alice.counters().get(Counter.ROWS_HOT_UPDATED)).isEqualTo(2000);
            assertThat(alice.counters().get(Counter.VERSIONS_PRUNED))
                    .isEqualTo(
                            2100 - story.db.versions(story.tellers, row -> true).size());
        }
    }

    @Test
    void anotherSessionsPinStopsPruningAndTheTableGrows() {
        try (Story story = Story.scanned("master", 100)) {
            Session alice = story.session("alice");
            Backend pinner = Internals.backend(story.session("pinner"));
            pinner.heap().buffers().pin(Internals.relation(story.tellers).buffer(0));
            for (int i = 0; i < 86; i++) {
                alice.execute(story.add, 1, 1);
            }
            alice.vacuum(story.tellers);
            pinner.heap().buffers().releaseAll();

            assertThat(story.versionsOf(1))
                    .hasSize(87)
                    .last()
                    .extracting(version -> Tids.toString(version.tid()))
                    .isEqualTo("(1,1)");
            assertThat(page(story, 0).hasFlag(Page.PAGE_FULL)).isTrue();
            alice.execute(story.select, 1);
            assertThat(page(story, 0).hasFlag(Page.PAGE_FULL)).isFalse();
            assertThat(lines(story, 0)).hasSize(100).startsWith("dead", "8152");
        }
    }

    @Test
    void vacuumRedirectsARootFreesDeadLinesAndKeepsWhatASnapshotSees() {
        try (Story story = Story.keyed("master", 3)) {
            Session alice = story.session("alice");
            alice.execute(story.add, 1, 1);
            alice.execute(story.add, 1, 1);
            alice.execute(story.delete, 2);
            Session reader = story.begin("reader", Isolation.REPEATABLE_READ);
            reader.execute(story.select, 3);
            alice.execute(story.add, 1, 1);
            alice.begin();
            alice.execute(story.add, 3, 1);
            alice.rollback();
            alice.vacuum(story.tellers);

            assertThat(lines(story, 0)).containsExactly("to 5", "unused", "8152", "unused", "8112", "8072");
            assertThat(page(story, 0).pruneXid()).isEqualTo(7);
            assertThat(reader.rows(story.select, 1).get(0).get(BALANCE)).isEqualTo(2);
            reader.commit();
            alice.vacuum(story.tellers);
            assertThat(page(story, 0).hasFlag(Page.ALL_VISIBLE)).isTrue();
            alice.execute(story.add, 1, 1);
            assertThat(page(story, 0).hasFlag(Page.ALL_VISIBLE)).isFalse();
            assertThat(story.versionsOf(1))
                    .map(version -> Tids.toString(version.tid()))
                    .containsExactly("(0,6)", "(0,2)");
        }
    }

    @Test
    void onlyVacuumMakesFreedSpaceKnownAndItCutsOffEmptyPages() {
        try (Story story = Story.scanned("master", 185 * 4)) {
            Session alice = story.session("alice");
            alice.execute(story.tellers.delete().where((row, args) -> row.getInt(TID) <= 10 || row.getInt(TID) > 370));
            alice.execute(story.tellers.select());
            assertThat(story.tellers.pageCount()).isEqualTo(4);
            alice.vacuum(story.tellers);
            alice.execute(story.tellers.insert(), 1000, 1, 0);

            assertThat(story.tellers.pageCount()).isEqualTo(2);
            assertThat(Tids.toString(story.versionsOf(1000).get(0).tid())).isEqualTo("(0,1)");
        }
    }

    @Test
    void fillfactorHoldsBackInsertsButNotUpdates() {
        try (Database db = Database.open("master")) {
            Table table = db.createTable("t", 50, Column.int4("n"));
            Session alice = db.openSession();
            IntStream.range(0, 114).forEach(n -> alice.execute(table.insert(), n));

            assertThat(Tids.toString(db.versions(table, row -> row.getInt(0) == 113)
                            .get(0)
                            .tid()))
                    .isEqualTo("(1,1)");
            assertThat(alice.execute(table.update((old, row, args) -> row.setInt(0, -1))))
                    .isEqualTo(114);
            assertThat(alice.counters().get(Counter.ROWS_HOT_UPDATED)).isEqualTo(114);
        }
    }

    @Test
    @Tag("slow")
    void xidsAndMultixactsCrossTheirWrapAndFreezingKeepsTheLogsSmall() {
        Engine.Options nearTheWrap = new Engine.Options(1 << 20, -5_000);
        Engine engine = new Engine(new ThreadsRuntime(0), Variants.create("combined"), nearTheWrap);
        try (Story story = new Story(Internals.database(engine), 10, true)) {
            Session sharer = story.session("sharer");
            Session writer = story.session("writer");
            for (int i = 1; i <= 45_000; i++) {
                sharer.begin();
                sharer.execute(story.lock(RowLockMode.KEY_SHARE), 1 + i % 9);
                writer.execute(story.add, 1 + i % 9, 1);
                sharer.commit();
                if (i % 1000 == 0) {
                    freeze(writer, story.tellers);
                }
            }

            assertThat(story.balances()).containsExactly(5000, 5000, 5000, 5000, 5000, 5000, 5000, 5000, 5000, 0);
            assertThat(story.versionsOf(10).get(0).infomask()).isEqualTo(0x0B01);
            assertThat(engine.storage().procArray().commitLog().oldestXid()).isEqualTo(85_004);
            assertThat(engine.storage().memory().allocatedBytes()).isLessThan(100_000);
        }
    }

    @Test
    void runningOutOfMemoryNamesTheSnapshotThatCausedIt() {
        try (Story story = new Story(Database.open(Variants.create("master"), 1 << 20), 1, true)) {
            Session reader = story.begin("long-reader", Isolation.REPEATABLE_READ);
            Session writer = story.session("writer");
            reader.execute(story.select, 1);
            Statement churn = story.tellers.insert();

            assertThat(failsWith(
                            "53200",
                            () -> IntStream.range(2, 100_000).forEach(tid -> {
                                writer.execute(churn, tid, 1, 0);
                                writer.execute(story.delete, tid);
                            })))
                    .hasMessageContaining("limit of 1 MiB")
                    .hasMessageContaining("long-reader has held back vacuum");
            reader.commit();
            writer.vacuum(story.tellers);
            assertThat(writer.execute(churn, 2, 1, 0)).isOne();
        }
    }

    @ParameterizedTest
    @CsvSource({"100, 166, false", "100, 167, true", "50, 92, false", "50, 93, true"})
    void aScanPrunesOnlyAPageThatIsNearlyFull(int fillfactor, int rows, boolean pruned) {
        try (Story story = Story.scanned("master", rows)) {
            Session alice = story.session("alice");
            story.relation().setFillfactor(fillfactor);
            alice.execute(story.delete, 1);
            alice.execute(story.select, 2);

            assertThat(story.versionsOf(1)).hasSize(pruned ? 0 : 1);
        }
    }

    @Test
    void aWaitersPinKeepsItsPageFromBeingPruned() {
        try (Story story = Story.keyed("master", 180)) {
            Session alice = story.begin("alice");
            Session carol = story.session("carol");
            Session old = story.begin("old", Isolation.REPEATABLE_READ);
            old.execute(story.select, 3);
            carol.execute(story.delete, 2);
            alice.execute(story.add, 1, 1);
            Step<Long> update = waits(story.session("bob"), story.add, 1, 1);
            old.commit();
            carol.execute(story.select, 3);
            assertThat(story.versionsOf(2)).hasSize(1);
            alice.commit();
            update.completes();
            carol.execute(story.select, 3);

            assertThat(story.versionsOf(2)).isEmpty();
        }
    }

    @Test
    void anIdleReadCommittedTransactionHoldsNothingBack() {
        try (Story story = Story.keyed("master", 2)) {
            story.begin("reader").execute(story.select, 1);
            story.session("alice").execute(story.delete, 1);
            story.vacuum(Vacuum.Options.DEFAULT);

            assertThat(story.versionsOf(1)).isEmpty();
        }
    }

    @Test
    void withoutIndexCleanupDeadLinesStay() {
        try (Story story = Story.keyed("master", 2)) {
            story.session("alice").execute(story.delete, 1);
            story.vacuum(new Vacuum.Options(0, false));

            assertThat(lines(story, 0)).containsExactly("dead", "8152");
            assertThat(page(story, 0).hasFlag(Page.ALL_VISIBLE)).isFalse();
        }
    }

    @Test
    void vacuumTruncatesOnlyASixteenthOrMoreAndNeverWaitsToDoSo() {
        try (Story story = Story.keyed("master", 0)) {
            Table wide = wideTable(story, 32);
            Session alice = story.session("alice");
            Statement deleteFrom = wide.delete().where((row, args) -> row.getInt(0) >= args.getInt(0));
            alice.execute(deleteFrom, 31);
            alice.vacuum(wide);
            assertThat(wide.pageCount()).isEqualTo(32);

            Session reader = story.begin("reader");
            alice.execute(deleteFrom, 30);
            reader.execute(wide.select());
            alice.vacuum(wide);
            assertThat(wide.pageCount()).isEqualTo(32);
            reader.commit();
            alice.vacuum(wide);
            assertThat(wide.pageCount()).isEqualTo(30);

            alice.execute(deleteFrom, 0);
            alice.vacuum(wide);
            assertThat(wide.pageCount()).isZero();
        }
    }

    @Test
    void insertsFillThePagesThatVacuumFreedFrontFirstBeforeTheTableGrows() {
        try (Story story = Story.keyed("master", 0)) {
            Table wide = wideTable(story, 12);
            Session alice = story.session("alice");
            alice.execute(wide.delete().where((row, args) -> row.getInt(0) % 5 == 0));
            alice.vacuum(wide);
            IntStream.range(100, 104).forEach(n -> alice.execute(wide.insert(), n, ""));

            assertThat(story.db.versions(wide, row -> row.getInt(0) >= 100))
                    .map(version -> version.values().get(0) + " " + Tids.toString(version.tid()))
                    .containsExactly("100 (0,1)", "101 (5,1)", "102 (10,1)", "103 (12,1)");
        }
    }

    @Test
    void anUpdateThatMovesToAnEarlierPageLocksThatOneFirst() {
        try (Story story = Story.keyed("master", 0)) {
            Table wide = wideTable(story, 3);
            Session alice = story.session("alice");
            alice.execute(wide.delete().where((row, args) -> row.getInt(0) == 0));
            alice.vacuum(wide);
            alice.execute(wide.update((old, row, args) -> {}).where((row, args) -> row.getInt(0) == 2));

            assertThat(story.db.versions(wide, row -> row.getInt(0) == 2))
                    .map(RowVersion::tid)
                    .containsExactly(Tid.of(2, 1), Tid.of(0, 1));
        }
    }

    @Test
    void aRecentlyDeadVersionGoesIfALaterOneInItsChainIsDead() {
        try (Story story = Story.keyed("master", 3)) {
            Session older = story.begin("older");
            older.execute(story.lock(RowLockMode.SHARE), 2);
            story.begin("holder").execute(story.lock(RowLockMode.SHARE), 3);
            story.session("younger").execute(story.add, 1, 1);
            older.execute(story.add, 1, 1);
            older.commit();
            story.vacuum(Vacuum.Options.DEFAULT);

            assertThat(lines(story, 0)).containsExactly("to 5", "8152", "8112", "unused", "8072");
        }
    }

    @Test
    void aCancelStopsAVacuumOrAFruitlessScanAtItsNextPage() {
        try (Story story = Story.scanned("master", 2 * 185)) {
            Session alice = story.session("alice");
            story.spy().afterRelease(LatchKind.PAGE, 1, alice::cancel);
            failsWith("57014", () -> alice.vacuum(story.tellers));
            failsWith(
                    "57014",
                    () -> alice.execute(story.tellers.select().where((row, args) -> {
                        alice.cancel();
                        return false;
                    })));

            assertThat(page(story, 1).hasFlag(Page.ALL_VISIBLE)).isFalse();
            assertThat(alice.counters().get(Counter.PAGES_SCANNED)).isOne();
        }
    }

    @Test
    void aStatementThatFailedUnderASavepointHoldsNothingBack() {
        try (Story story = Story.keyed("master", 2)) {
            Session failed = story.begin("failed");
            failed.savepoint("s");
            failsWith("23502", () -> failed.execute(story.tellers.insert()));
            story.session("alice").execute(story.delete, 1);
            story.vacuum(Vacuum.Options.DEFAULT);

            assertThat(story.versionsOf(1)).isEmpty();
        }
    }

    /** A table with one row on each page, numbered as the page is. */
    private static Table wideTable(Story story, int pages) {
        Table wide = story.db.createTable("wide", Column.int4("n").primaryKey(), Column.character("c", 5000));
        Session loader = story.session("loader");
        IntStream.range(0, pages).forEach(n -> loader.execute(wide.insert(), n, ""));
        return wide;
    }

    private static void freeze(Session session, Table table) {
        Relation relation = Internals.relation(table);
        Internals.backend(session).vacuum(relation, relation.id(), Vacuum.Options.FREEZE);
    }

    private static Page page(Story story, int block) {
        return Internals.relation(story.tellers).buffer(block).page();
    }

    private static List<String> lines(Story story, int block) {
        Page page = new Page(new UnsafeBuffer(new byte[Page.SIZE]));
        page.bytes().putBytes(0, page(story, block).image());
        return IntStream.rangeClosed(1, page.lineCount())
                .map(page::linePointer)
                .mapToObj(pointer -> switch (LinePointer.state(pointer)) {
                    case LinePointer.NORMAL -> Integer.toString(LinePointer.offset(pointer));
                    case LinePointer.REDIRECT -> "to " + LinePointer.offset(pointer);
                    case LinePointer.DEAD -> "dead";
                    default -> "unused";
                })
                .toList();
    }
}
