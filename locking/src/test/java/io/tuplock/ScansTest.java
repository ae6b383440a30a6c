package io.tuplock;

import static io.tuplock.Story.BALANCE;
import static io.tuplock.Story.TID;
import static io.tuplock.Story.failsWith;
import static org.assertj.core.api.Assertions.assertThat;

import io.tuplock.internal.access.Internals;
import io.tuplock.internal.backend.Backend;
import io.tuplock.internal.index.Index;
import io.tuplock.internal.index.IndexTuple;
import io.tuplock.internal.index.KeyRange;
import io.tuplock.internal.page.Buffer;
import io.tuplock.internal.page.DeadPrefixes;
import io.tuplock.internal.page.Tid;
import io.tuplock.internal.table.BitmapScan;
import io.tuplock.internal.table.HeapSession;
import io.tuplock.internal.table.IndexScan;
import io.tuplock.internal.table.Relation;
import io.tuplock.internal.table.ScanWitness;
import io.tuplock.internal.table.SeqScan;
import io.tuplock.internal.table.TableScan;
import io.tuplock.internal.table.TidScan;
import io.tuplock.internal.tuple.TupleFilter;
import io.tuplock.internal.xact.Snapshot;
import io.tuplock.model.SqlState;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** The four ways to reach rows. The table has 185 rows on each of its first two pages, and 30 on the third. */
class ScansTest {
    enum Kind {
        SEQUENTIAL,
        INDEX,
        BITMAP,
        TIDS
    }

    private static final int ROWS_PER_PAGE = 185;

    @AutoClose
    private final Story story = Story.keyed("master", 400);

    private final Relation relation = story.relation();
    private final Index index = relation.indexes().get(0);
    private final Session alice = story.begin("alice");
    private final Session bob = story.session("bob");
    private final Backend backend = Internals.backend(alice);
    private final HeapSession heap = backend.heap();
    private final SeqScan sequential = new SeqScan(heap);
    private final IndexScan byIndex = new IndexScan(heap);
    private final BitmapScan bitmap = new BitmapScan(heap);
    private final TidScan byTid = new TidScan(heap);

    @ParameterizedTest
    @EnumSource
    void aScanReturnsTheVisibleRowsThatPassItsFilter(Kind kind) {
        bob.execute(story.delete, 184);

        assertThat(rest(open(kind, 182, 188, row -> row.getInt(TID) != 187))).containsExactly(182, 183, 185, 186, 188);
        assertThat(heap.buffers().pinnedPages()).isZero();
    }

    @ParameterizedTest
    @EnumSource
    void aScanThatIsOpenedAgainForgetsItsRowsItsPinsAndItsFilter(Kind kind) {
        assertThat(open(kind, 1, 5, row -> row.getInt(TID) != 399).next()).isTrue();

        TableScan again = open(kind, 398, 400, TupleFilter.ALL);

        assertThat(heap.buffers().pinnedPages()).isZero();
        assertThat(rest(again)).containsExactly(398, 399, 400);
    }

    @ParameterizedTest
    @EnumSource
    void aCancelStopsAScanAtItsNextRow(Kind kind) {
        TableScan scan = open(kind, 1, 5, TupleFilter.ALL);
        scan.next();

        alice.cancel();

        failsWith(SqlState.QUERY_CANCELED, scan::next);
        scan.close();
        assertThat(heap.buffers().pinnedPages()).isZero();
    }

    @ParameterizedTest
    @EnumSource
    void aWitnessHearsWhetherAScanReadTheWholeTable(Kind kind) {
        List<Boolean> heard = new ArrayList<>();
        heap.watchScans(new ScanWitness() {
            @Override
            public void finished(TupleFilter filter, boolean readWholeTable) {
                heard.add(readWholeTable);
            }
        });

        rest(open(kind, 1, 2, TupleFilter.ALL));

        assertThat(heard).containsExactly(kind == Kind.SEQUENTIAL);
    }

    @Test
    void aTidScanVisitsEachTidOnceInOrderAndFollowsNoChain() {
        bob.execute(story.add, 371, 1);
        byTid.open(relation, backend.snapshot(), TupleFilter.ALL);

        LongStream.of(Tid.of(1, 1), Tid.of(0, 5), Tid.of(0, 2), Tid.of(0, 5), Tid.of(0, 2), Tid.of(2, 1))
                .forEach(byTid::add);
        LongStream.of(Tid.of(0, 0), Tid.of(0, 290), Tid.of(9, 1)).forEach(byTid::add);

        assertThat(rest(byTid)).containsExactly(2, 5, 186);
    }

    @Test
    void aBitmapScanMergesItsRangesAndFollowsChains() {
        bob.execute(story.add, 371, 1);
        bitmap.open(relation, backend.snapshot(), TupleFilter.ALL);

        bitmap.add(index, keys(371, 372));
        bitmap.add(index, keys(2, 4));
        bitmap.add(index, keys(2, 3));

        assertThat(rest(bitmap)).containsExactly(2, 3, 4, 371, 372);
    }

    @Test
    void aSequentialScanPinsTheNextPageAndThatOfItsLastRow() {
        bob.execute(story.tellers.delete().where((row, args) -> {
            int tid = row.getInt(TID);
            return tid == 1 || (tid > ROWS_PER_PAGE && tid <= 2 * ROWS_PER_PAGE + 1);
        }));
        List<List<Integer>> pinnedOnArrival = new ArrayList<>();
        heap.pruneWhen(visit -> !pinnedOnArrival.add(pinnedBlocks()));

        assertThat(open(Kind.SEQUENTIAL, 400, 400, TupleFilter.ALL).next()).isTrue();

        assertThat(pinnedOnArrival).containsExactly(List.of(0, 1), List.of(0, 1, 2), List.of(0, 2));
        assertThat(pinnedBlocks()).containsExactly(2);
        sequential.close();
    }

    @Test
    void aLookupInARowOfOnesOwnResumesWhereTheLastEndedUnlessItsSnapshotIsOlder() {
        alice.execute(story.tellers.insert(), 401, 1, 0);
        IntStream.range(0, 9).forEach(n -> alice.execute(story.add, 401, 1));
        Snapshot older = heap.transaction().hold(backend.snapshot());
        alice.execute(story.add, 401, 1);
        alice.execute(story.select, 401);
        Story.notes(alice).charges.clear();

        assertThat(alice.rows(story.select, 401).get(0).get(BALANCE)).isEqualTo(10);

        assertThat(Story.notes(alice).charges).containsEntry("scan_version", 11);
        assertThat(DeadPrefixes.length(
                        relation.buffer(2).page().summary().ownPrefixes().of(31)))
                .isEqualTo(10);
        assertThat(byIndex.open(relation, index, keys(401, 401), false, older, TupleFilter.ALL)
                        .next())
                .isTrue();
        assertThat(byIndex.tuple().getInt(BALANCE)).isEqualTo(9);
        byIndex.close();
    }

    @ParameterizedTest
    @CsvSource({"256, 0", "257, 1"})
    void aLookupLeavesItsRootForThePrunerOnlyInALargeTable(int pages, int lastRoot) {
        Table wide = story.db.createTable("wide", 10, Column.int4("id").primaryKey(), Column.text("text"));
        IntStream.range(0, pages).forEach(id -> bob.execute(wide.insert(), id, "x".repeat(700)));

        assertThat(bob.execute(wide.select().byKey(), 7)).isOne();

        assertThat(wide.pageCount()).isEqualTo(pages);
        assertThat(Internals.relation(wide).buffer(7).page().summary().lastRoot())
                .isEqualTo(lastRoot);
    }

    /** Opens a scan of the tellers from {@code first} to {@code last}, which lie where they were inserted. */
    private TableScan open(Kind kind, int first, int last, TupleFilter filter) {
        Snapshot snapshot = backend.snapshot();
        return switch (kind) {
            case SEQUENTIAL ->
                sequential.open(
                        relation,
                        snapshot,
                        row -> row.getInt(TID) >= first && row.getInt(TID) <= last && filter.test(row));
            case INDEX -> byIndex.open(relation, index, keys(first, last), false, snapshot, filter);
            case BITMAP -> {
                bitmap.open(relation, snapshot, filter).add(index, keys(first, last));
                yield bitmap;
            }
            case TIDS -> {
                byTid.open(relation, snapshot, filter);
                IntStream.range(first - 1, last)
                        .forEach(n -> byTid.add(Tid.of(n / ROWS_PER_PAGE, n % ROWS_PER_PAGE + 1)));
                yield byTid;
            }
        };
    }

    private List<Integer> pinnedBlocks() {
        return heap.buffers().pins().keySet().stream()
                .map(Buffer::block)
                .sorted()
                .toList();
    }

    private static KeyRange keys(int first, int last) {
        return new KeyRange()
                .startingWith(new IndexTuple())
                .from(new IndexTuple().addInteger(first), true)
                .to(new IndexTuple().addInteger(last), true);
    }

    private static List<Integer> rest(TableScan scan) {
        List<Integer> tids = new ArrayList<>();
        while (scan.next()) {
            tids.add(scan.tuple().getInt(TID));
        }
        return tids;
    }
}
