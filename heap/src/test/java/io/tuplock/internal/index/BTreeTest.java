package io.tuplock.internal.index;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tuplock.internal.index.IndexEditor.Twin;
import io.tuplock.internal.logical.LogicalRuntime;
import io.tuplock.internal.logical.Notes;
import io.tuplock.internal.memory.OffHeap;
import io.tuplock.internal.runtime.Proc;
import io.tuplock.model.TuplockException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableSet;
import java.util.Random;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The tree against a sorted set. Keys are a number and a text, whose length decides how many fit on a page. */
class BTreeTest {
    private record Entry(long number, String text, long tid) {
        static final Comparator<Entry> ORDER = Comparator.comparingLong(Entry::number)
                .thenComparing(Entry::text)
                .thenComparingLong(Entry::tid);

        IndexTuple tuple() {
            byte[] bytes = text.getBytes(UTF_8);
            return key(number)
                    .addString(new UnsafeBuffer(bytes), 0, bytes.length)
                    .pointAt(tid);
        }
    }

    private final LogicalRuntime runtime = new Notes().newRuntime();
    private final Proc proc = runtime.newProc("test");

    @AutoClose
    private final OffHeap memory = new OffHeap(runtime, 32 << 20, () -> "");

    private final Index index = new Index(runtime, memory, proc, 1, "i", new ColumnKey(0), false, new int[0]);
    private final IndexEditor editor = new IndexEditor(proc);
    private final IndexReader reader = new IndexReader(proc);
    private final NavigableSet<Entry> model = new TreeSet<>(Entry.ORDER);
    private long lastTid;

    @ParameterizedTest
    @CsvSource({"1, 100000, 1, 1", "2, 5, 1, 1", "3, 300, 300, 2", "4, 40, 2600, 4", "5, 1000000000000000000, 2600, 4"})
    void anyHistoryLeavesWhatASortedSetHas(long seed, long spread, int maxText, int leastHeight) {
        Random random = new Random(seed);
        for (int step = 0; step < 6000; step++) {
            long low = random.nextLong(-spread, spread);
            long high = low + random.nextLong(spread);
            int dice = random.nextInt(1000);
            if (dice < 970) {
                insertOrFindTwins(
                        random, low, "ab\0".substring(random.nextInt(3)).repeat(random.nextInt(maxText) / 4));
            } else if (dice < 997) {
                scanAndKill(random, low, high);
            } else {
                vacuum(entry -> entry.number >= low && entry.number < high && random.nextInt(50) > 0);
            }
        }

        assertThat(index.peekHeight()).isGreaterThanOrEqualTo(leastHeight);
        assertThat(read(everything(), false)).isEqualTo(tids(model));
        assertThat(read(everything(), true)).isEqualTo(tids(model.descendingSet()));
        assertThat(model).allMatch(entry -> index.peekHas(entry.tuple()));
        vacuum(entry -> true);
        assertThat(index.peekLeaves()).isOne();
        assertThat(read(everything(), false)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"1, false", "2, true"})
    void aPausedReaderGetsEachOldEntryOnceWhateverSplitsOrGoesMeanwhile(long seed, boolean backward) {
        Random random = new Random(seed);
        String text = "x".repeat(900);
        LongStream.range(0, 600).forEach(n -> insert(random.nextInt(1000), text));
        Predicate<Entry> stays = entry -> entry.tid <= 600 && entry.number % 100 < 30;
        List<Long> expected = tids((backward ? model.descendingSet() : model)
                .stream().filter(stays).toList());

        List<Long> seen = new ArrayList<>();
        for (reader.open(index, everything(), backward); reader.next(); ) {
            seen.add(reader.tid());
            insert(random.nextInt(1000), text);
            if (random.nextInt(20) == 0) {
                vacuum(stays.negate());
            }
        }

        assertThat(seen).doesNotHaveDuplicates().filteredOn(expected::contains).isEqualTo(expected);
    }

    @Test
    void aKillIsDroppedIfTheLeafHasChanged() {
        insert(5, "");
        reader.open(index, everything(), false);
        reader.next();
        reader.kill();
        vacuum(entry -> true);
        editor.insert(index, new Entry(5, "", 1).tuple(), false, null);
        reader.close();

        assertThat(read(everything(), false)).containsExactly(1L);
    }

    @Test
    void keysInOrderFillLeavesAsInPostgresAndAQueueReusesThem() {
        LongStream.range(0, 100_000).forEach(n -> editor.insert(index, key(n).pointAt(n + 1), false, null));
        assertThat(index.peekLeaves()).isEqualTo(272);
        long before = memory.allocatedBytes();
        TidList all = index.peekEntries(everything(), new TidList());
        editor.bulkDelete(index, all);
        LongStream.range(100_000, 200_000).forEach(n -> editor.insert(index, key(n).pointAt(n), false, null));

        assertThat(memory.allocatedBytes()).isEqualTo(before);
    }

    @Test
    void aFullLeafShedsKilledEntriesAndDoesNotSplit() {
        for (int n = 1; n < 2000; n++) {
            editor.insert(index, key(7).pointAt(n), false, (tid, mixed) -> Twin.DEAD);
        }

        assertThat(index.peekLeaves()).isOne();
        assertThat(read(everything(), false)).containsExactly(1999L);
    }

    @Test
    void runningOutOfMemoryOrTooLongAKeyLeavesTheTreeWhole() {
        insert(0, "");
        assertThatThrownBy(() -> insert(1, "x".repeat(Index.MAX_KEY_BYTES)))
                .hasMessage("index row size 2709 exceeds maximum 2704 for index \"i\"");
        memory.allocate(proc, (32 << 20) - 20 * IndexPage.SIZE);
        assertThatThrownBy(() -> LongStream.range(0, 1000).forEach(n -> insert(n, "x".repeat(2000))))
                .isInstanceOf(TuplockException.class)
                .hasMessageStartingWith("out of memory");

        assertThat(read(everything(), false)).isEqualTo(tids(model));
    }

    @Test
    void integersSortAsNumbersInEitherDirection() {
        TreeSet<Long> numbers = new TreeSet<>();
        for (int bit = 0; bit < Long.SIZE; bit++) {
            numbers.addAll(List.of(1L << bit, (1L << bit) - 1, -(1L << bit), -(1L << bit) - 1));
        }
        for (long number : numbers.headSet(Long.MAX_VALUE)) {
            long next = numbers.higher(number);
            assertThat(key(number).addNull(false).compareKey(key(next))).isNegative();
            assertThat(key(1 << 20)
                            .descending(true)
                            .addInteger(number)
                            .compareKey(key(1 << 20).descending(true).addInteger(next)))
                    .isPositive();
        }
    }

    @Test
    void aPeekFindsJustTheEntriesOfItsRange() {
        LongStream.range(0, 100).forEach(n -> insert(2 * n, "x".repeat(900)));

        TidList found = index.peekEntries(everything().from(key(20), true).to(key(60), false), new TidList());

        assertThat(IntStream.range(0, found.size()).mapToLong(found::get))
                .isEqualTo(LongStream.rangeClosed(11, 30).boxed().toList());
        assertThat(List.of(new Entry(21, "", 11), new Entry(20, "x".repeat(900), 12), new Entry(500, "", 1)))
                .noneMatch(entry -> index.peekHas(entry.tuple()));
    }

    @Test
    void aRangeHasItsLowerBoundButNotItsUpper() {
        KeyRange range = everything().from(key(3), true).to(key(5), false);

        assertThat(LongStream.range(0, 9).filter(n -> range.contains(key(n)))).containsExactly(3L, 4L);
    }

    @Test
    void aWalkThatIsOpenedAgainKillsNothingOfItsLastLeaf() {
        insert(5, "");
        reader.open(index, everything(), false);
        reader.next();
        reader.kill();

        reader.open(index, everything(), false);
        reader.close();

        assertThat(reader.next()).isFalse();
        assertThat(read(everything(), false)).containsExactly(1L);
    }

    @Test
    void aFreedTreeGivesBackEveryPageEvenOfTheLongestKeys() {
        LongStream.rangeClosed(1, 40).forEach(n -> insert(n, "x".repeat(Index.MAX_KEY_BYTES - 5)));
        long bytes = memory.allocatedBytes();

        index.free(proc);

        LongStream.range(0, bytes / IndexPage.SIZE).forEach(n -> memory.allocatePage(proc));
        assertThat(memory.allocatedBytes()).isEqualTo(bytes);
    }

    /** A unique check must be shown every entry of its key, on however many leaves they are. */
    private void insertOrFindTwins(Random random, long number, String text) {
        Entry entry = new Entry(number, text, ++lastTid);
        List<Long> twins = new ArrayList<>();
        List<Long> expected = tids(model.subSet(new Entry(number, text, 0), entry));
        boolean unique = random.nextInt(10) == 0;
        editor.insert(
                index,
                entry.tuple(),
                false,
                !unique ? null : (tid, mixed) -> twins.add(tid) ? Twin.HARMLESS : Twin.RIVAL);
        model.add(entry);
        assertThat(twins).isEqualTo(unique ? expected : List.of());
    }

    private void scanAndKill(Random random, long low, long high) {
        boolean withLow = random.nextBoolean();
        boolean withHigh = random.nextBoolean();
        boolean backward = random.nextBoolean();
        List<Entry> expected = (backward ? model.descendingSet() : model)
                .stream()
                        .filter(entry -> entry.number > low || (withLow && entry.number == low))
                        .filter(entry -> entry.number < high || (withHigh && entry.number == high))
                        .toList();
        reader.open(index, everything().from(key(low), withLow).to(key(high), withHigh), backward);
        for (Entry entry : expected) {
            assertThat(reader.next() ? reader.tid() : -1).isEqualTo(entry.tid);
            if (random.nextInt(50) == 0) {
                reader.kill();
                model.remove(entry);
            }
        }
        assertThat(reader.next()).isFalse();
        reader.close();
    }

    private void insert(long number, String text) {
        Entry entry = new Entry(number, text, ++lastTid);
        editor.insert(index, entry.tuple(), false, null);
        model.add(entry);
    }

    private void vacuum(Predicate<Entry> isDead) {
        TidList dead = new TidList();
        for (Entry entry : model.stream().filter(isDead).toList()) {
            dead.add(entry.tid);
            model.remove(entry);
        }
        dead.sort();
        editor.bulkDelete(index, dead);
    }

    private List<Long> read(KeyRange range, boolean backward) {
        List<Long> tids = new ArrayList<>();
        for (reader.open(index, range, backward); reader.next(); ) {
            tids.add(reader.tid());
        }
        return tids;
    }

    private static List<Long> tids(Collection<Entry> entries) {
        return entries.stream().map(Entry::tid).toList();
    }

    private static KeyRange everything() {
        return new KeyRange().startingWith(new IndexTuple());
    }

    private static IndexTuple key(long number) {
        return new IndexTuple().addInteger(number);
    }
}
