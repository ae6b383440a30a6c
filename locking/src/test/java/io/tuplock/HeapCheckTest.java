package io.tuplock;

import static io.tuplock.internal.tuple.Infomask.HOT_UPDATED;
import static io.tuplock.internal.tuple.Infomask.ONLY_TUPLE;
import static io.tuplock.internal.tuple.Infomask.UPDATED;
import static io.tuplock.internal.tuple.Infomask.XMAX_COMMITTED;
import static io.tuplock.internal.tuple.Infomask.XMAX_INVALID;
import static io.tuplock.internal.tuple.Infomask.XMAX_LOCK_ONLY;
import static io.tuplock.internal.tuple.Infomask.XMIN_COMMITTED;
import static io.tuplock.internal.tuple.Infomask.XMIN_INVALID;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.tuplock.internal.access.Internals;
import io.tuplock.internal.index.Index;
import io.tuplock.internal.index.IndexEditor;
import io.tuplock.internal.index.IndexTuple;
import io.tuplock.internal.index.TidList;
import io.tuplock.internal.page.LinePointer;
import io.tuplock.internal.page.Page;
import io.tuplock.internal.page.Tid;
import io.tuplock.model.RowLockMode;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** Each check can fail. The table: line 1 updated to 4 and committed, 2 being updated to 5, 3 updated to 6 and aborted. */
class HeapCheckTest {
    private Story story;

    @TestFactory
    Stream<DynamicTest> eachKindOfDamageIsNamed() {
        return Stream.of(
                damage("pd_lower or pd_upper", () -> page().bytes().putShort(14, (short) 8)),
                damage(
                        "(0,6) is misplaced",
                        () -> page().setLinePointer(6, LinePointer.of(LinePointer.NORMAL, 64, 36))),
                damage("(0,6) overlaps", () -> page().setLinePointer(6, page().linePointer(5))),
                damage(
                        "(0,1) redirects to nothing",
                        () -> page().setLinePointer(1, LinePointer.of(LinePointer.REDIRECT, 9, 0))),
                damage(
                        "(0,4) is reached twice",
                        () -> page().setLinePointer(3, LinePointer.of(LinePointer.REDIRECT, 4, 0))),
                damage(
                        "(0,4) is a heap-only version that no chain",
                        () -> story.line(1).setFlag(HOT_UPDATED, false)),
                damage("(0,1) has lost its HOT successor", () -> story.line(1).setCtid(Tid.of(0, 6))),
                damage("(0,2) has lost its successor", () -> story.line(2).setCtid(Tid.of(7, 1))),
                damage("(0,5) has a false XMIN_COMMITTED", () -> story.line(5).hint(XMIN_COMMITTED)),
                damage("(0,5) has a false XMIN_INVALID", () -> story.line(5).hint(XMIN_INVALID)),
                damage("(0,2) has a false XMAX_COMMITTED", () -> story.line(2).hint(XMAX_COMMITTED)),
                damage("(0,2) has a false XMAX_INVALID", () -> story.line(2).hint(XMAX_INVALID)),
                damage(
                        "(0,4) is heap-only, but not made by an update",
                        () -> story.line(4).setFlag(UPDATED, false)),
                damage("(0,4) has no xmax", () -> story.line(4).setXmax(0, 0)),
                damage(
                        "(0,4) is lock-only, with no lock bit",
                        () -> story.line(4).setXmax(3, XMAX_LOCK_ONLY)),
                damage(
                        "(0,2) is falsely noted as settled",
                        () -> page().summary().noteSettled(2)),
                damage(
                        "(0,5) is falsely noted as settled",
                        () -> page().summary().noteSettled(5)),
                damage("(0,4) is falsely noted as dead", () -> page().summary().noteDead(4)),
                damage("(0,5) is on a page falsely ALL_VISIBLE", () -> page().setFlag(Page.ALL_VISIBLE, true)),
                damage(
                        "(0,6) is a heap-only version that no chain",
                        () -> story.line(6).setXmin(3)),
                damage("(0,3) is missing from tellers_pkey", () -> removeEntry(3)),
                damage("(0,6) is no root, but has an entry", () -> addEntry(6)),
                damage("shares its key with another live version", () -> {
                    story.line(6).setXmin(3);
                    story.line(6).setFlag(ONLY_TUPLE, false);
                    addEntry(6);
                }),
                damage(
                        "block 0 is still pinned",
                        () -> Internals.backend(story.session("leaker"))
                                .heap()
                                .buffers()
                                .pin(story.relation().buffer(0))));
    }

    @Test
    void aHintThatRacingReadersLostIsNoDamage() {
        story = Story.keyed("master", 1);
        try (Database db = story.db) {
            db.openSession().execute(story.lock(RowLockMode.KEY_SHARE), 1);
            db.openSession().vacuum(story.tellers);
            assertThat(page().summary().settled(0)).isEqualTo(1 << 1);

            story.line(1).setFlag(XMAX_INVALID, false);

            assertThat(story.engine().faults()).isEmpty();
        }
    }

    @Test
    void onlyTheFirstTwentyFaultsAreListedAndABrokenPageIsNotReadFurther() {
        story = Story.scanned("master", 30);
        try (Database db = story.db) {
            IntStream.rangeClosed(1, 30).forEach(line -> story.line(line).setXmax(0, 0));
            assertThat(Internals.engine(db).faults()).hasSize(20);
            page().setLinePointer(30, page().linePointer(29));
            assertThat(story.engine().faults()).containsExactly("tellers (0,30) overlaps another tuple");
            page().bytes().putShort(14, (short) 8);
            assertThat(story.engine().faults()).hasSize(1);
        }
    }

    private DynamicTest damage(String fault, Runnable harm) {
        return dynamicTest(fault, () -> {
            story = Story.keyed("master", 3);
            try (Database db = story.db) {
                db.openSession().execute(story.add, 1, 1);
                story.begin("running").execute(story.add, 2, 1);
                try (Session aborted = story.begin("aborted")) {
                    aborted.execute(story.add, 3, 1);
                }
                assertThat(story.engine().faults()).isEmpty();
                harm.run();

                assertThat(story.engine().faults())
                        .anySatisfy(found -> assertThat(found).contains(fault));
            }
        });
    }

    private void addEntry(int line) {
        Index index = story.relation().indexes().get(0);
        IndexTuple entry = new IndexTuple();
        index.key().form(story.line(line), entry);
        vandal().insert(index, entry.pointAt(Tid.of(0, line)), false, null);
    }

    private void removeEntry(int line) {
        TidList tids = new TidList();
        tids.add(Tid.of(0, line));
        vandal().bulkDelete(story.relation().indexes().get(0), tids);
    }

    private IndexEditor vandal() {
        return new IndexEditor(story.engine().runtime().newProc("vandal"));
    }

    private Page page() {
        return story.relation().buffer(0).page();
    }
}
