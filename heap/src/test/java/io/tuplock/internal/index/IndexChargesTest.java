package io.tuplock.internal.index;

import static org.assertj.core.api.Assertions.assertThat;

import io.tuplock.internal.index.IndexEditor.Twin;
import io.tuplock.internal.logical.LogicalRuntime;
import io.tuplock.internal.logical.Notes;
import io.tuplock.internal.memory.OffHeap;
import io.tuplock.internal.runtime.Proc;
import io.tuplock.internal.runtime.Step;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the model is told of a tree with the keys from 0 to 999, of which the first two leaves hold 368 each. */
class IndexChargesTest {
    private final Notes notes = new Notes();
    private final LogicalRuntime runtime = notes.newRuntime();
    private final Proc proc = runtime.newProc("test");

    @AutoClose
    private final OffHeap memory = new OffHeap(runtime, 1 << 20, () -> "");

    private final Index index = new Index(runtime, memory, proc, 1, "i", new ColumnKey(0), false, new int[0]);
    private final IndexEditor editor = new IndexEditor(proc);
    private final IndexReader reader = new IndexReader(proc);

    @Test
    void aLoadPaysOnlyForItsSplits() {
        assertThat(notes.of(this::load).charges).isEqualTo(Map.of(Step.EXTEND_PAGE, 2));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aScanPaysForEachEntryButTheFirstAndEachLeafButTheFirst(boolean backward) {
        load();

        assertThat(scan(10, 11, backward).charges).isEqualTo(Map.of(Step.INDEX_LOOKUP, 1));
        assertThat(scan(368, 736, backward).charges).isEqualTo(Map.of(Step.INDEX_LOOKUP, 1, Step.INDEX_ENTRY, 367));
        assertThat(scan(0, 1000, backward).charges)
                .isEqualTo(Map.of(Step.INDEX_LOOKUP, 1, Step.INDEX_ENTRY, 997, Step.PIN, 2));
        assertThat(scan(5, 5, backward).charges).isEmpty();
    }

    @Test
    void aKillPinsTheLeafAgainAndMakesLaterScansCheaper() {
        load();
        for (reader.open(index, keys(10, 13), false); reader.next(); ) {
            reader.kill();
        }

        assertThat(notes.of(reader::close).charges).isEqualTo(Map.of(Step.PIN, 1));
        assertThat(scan(10, 20, false).charges)
                .isEqualTo(Map.of(Step.INDEX_LOOKUP, 1, Step.INDEX_ENTRY, 6, Step.SCAN_EMPTY_LINE, 3));
        assertThat(scan(10, 11, false).charges).isEqualTo(Map.of(Step.INDEX_LOOKUP, 1));
        assertThat(notes.of(() -> editor.insert(index, key(10).pointAt(5000), false, (tid, mixed) -> Twin.RIVAL))
                        .charges)
                .isEqualTo(Map.of(Step.SCAN_EMPTY_LINE, 1));
    }

    @Test
    void vacuumPaysForEveryLeafAndEntry() {
        load();

        assertThat(notes.of(() -> editor.bulkDelete(index, new TidList())).charges)
                .isEqualTo(Map.of(Step.PIN, 3, Step.INDEX_ENTRY, 1000));
    }

    @Test
    void aUniqueCheckPaysForEachFurtherLeafOfItsKey() {
        IntStream.rangeClosed(1, 500).forEach(tid -> editor.insert(index, key(7).pointAt(tid), false, null));

        assertThat(notes.of(() -> editor.insert(index, key(7).pointAt(501), false, (tid, mixed) -> Twin.HARMLESS))
                        .charges)
                .isEqualTo(Map.of(Step.PIN, 1));
    }

    @Test
    void sheddingKilledEntriesPaysForTheWholeLeaf() {
        IntStream.rangeClosed(1, 409).forEach(tid -> editor.insert(index, key(7).pointAt(tid), false, null));

        assertThat(notes.of(() -> editor.insert(index, key(7).pointAt(410), false, (tid, mixed) -> Twin.DEAD)).charges)
                .isEqualTo(Map.of(Step.INDEX_ENTRY, 409));
    }

    @Test
    void eachDescentThroughAnInnerPageIsAnnounced() {
        assertThat(scan(10, 11, false).accesses).isEmpty();
        load();

        assertThat(scan(10, 11, false).accesses).containsExactly("peeks INDEX_SHAPE");
        assertThat(scan(367, 368, false).accesses)
                .as("to the leaf, and to its neighbour's first key")
                .hasSize(2);
    }

    private void load() {
        IntStream.range(0, 1000).forEach(n -> editor.insert(index, key(n).pointAt(n + 1), false, null));
    }

    private Notes scan(int first, int end, boolean backward) {
        return notes.of(() -> {
            reader.open(index, keys(first, end), backward);
            while (reader.next()) {
                assertThat(reader.tid()).isBetween(first + 1L, (long) end);
            }
            reader.close();
        });
    }

    private static KeyRange keys(int first, int end) {
        return new KeyRange()
                .startingWith(new IndexTuple())
                .from(key(first), true)
                .to(key(end), false);
    }

    private static IndexTuple key(long number) {
        return new IndexTuple().addInteger(number);
    }
}
