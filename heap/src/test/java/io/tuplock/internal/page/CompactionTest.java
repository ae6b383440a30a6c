package io.tuplock.internal.page;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CompactionTest {
    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    private record Stored(byte[] bytes, int offsetInPostgres) {}

    /** Most tuples have one size, so that holes are filled, and now and then another size stands in the way. */
    @ParameterizedTest
    @ValueSource(ints = {1, 4, 30, Integer.MAX_VALUE})
    void tuplesKeepTheirBytesAndTheImageHasThemWherePostgresDoes(int oddOneIn) {
        Random random = new Random(7);
        IntStream.range(0, 75).forEach(page -> fillAndPrune(random, oddOneIn));
    }

    private static void fillAndPrune(Random random, int oddOneIn) {
        Page page = new Page(new UnsafeBuffer(new byte[Page.SIZE]));
        UnsafeBuffer scratch = new UnsafeBuffer(new byte[Page.SIZE]);
        TreeMap<Integer, Stored> stored = new TreeMap<>();
        int upper = Page.SIZE;
        for (int round = 0; round < 6; round++) {
            while (page.freeSpace() >= 128) {
                byte[] tuple =
                        new byte[random.nextInt(oddOneIn) == 0 ? 24 + random.nextInt(100) : 57 + random.nextInt(8)];
                random.nextBytes(tuple);
                int line = page.claimLine();
                upper -= Page.maxAlign(tuple.length);
                assertThat(stored.put(line, new Stored(tuple, upper))).isNull();
                assertThat(stored.headMap(line).size())
                        .as("the lowest free line")
                        .isEqualTo(line - 1);
                page.putTuple(line, new UnsafeBuffer(tuple), 0, tuple.length);
            }
            assertHolds(page, stored, upper);

            List<Integer> lines = new ArrayList<>(stored.keySet());
            Collections.shuffle(lines, random);
            int[] holes = new int[1 + random.nextInt(random.nextBoolean() ? 3 : lines.size())];
            for (int i = 0; i < holes.length; i++) {
                holes[i] = page.linePointer(lines.get(i));
                stored.remove(lines.get(i));
                page.setLinePointer(lines.get(i), LinePointer.UNUSED);
            }
            page.repairFragmentation(holes, holes.length, scratch);

            upper = Page.SIZE;
            for (var entry : stored.entrySet()) {
                upper -= Page.maxAlign(entry.getValue().bytes.length);
                entry.setValue(new Stored(entry.getValue().bytes, upper));
            }
            assertHolds(page, stored, upper);
        }
    }

    @Test
    void oneRemovedTupleMovesOnlyTheLowest() {
        Page page = pageOf(40, 40, 40, 40);
        int second = page.linePointer(2);
        int first = remove(page, 1);

        assertThat(page.linePointer(4)).isEqualTo(first);
        assertThat(page.linePointer(2)).isEqualTo(second);
    }

    @Test
    void aSmallTupleBelowTheOneThatWouldMoveIsNotLeftInTheFreeSpace() {
        Page page = pageOf(40, 32, 40);
        remove(page, 2);
        page.putTuple(page.claimLine(), new UnsafeBuffer(new byte[24]), 0, 24);
        page.putTuple(page.claimLine(), new UnsafeBuffer(new byte[40]), 0, 40);
        remove(page, 4); // The small one is now lowest, but the search for it begins at line 3.
        remove(page, 1);

        assertThat(LinePointer.offset(page.linePointer(2))).isGreaterThanOrEqualTo(page.upper());
    }

    private static Page pageOf(int... lengths) {
        Page page = new Page(new UnsafeBuffer(new byte[Page.SIZE]));
        for (int length : lengths) {
            page.putTuple(page.claimLine(), new UnsafeBuffer(new byte[length]), 0, length);
        }
        return page;
    }

    private static int remove(Page page, int line) {
        int pointer = page.linePointer(line);
        page.setLinePointer(line, LinePointer.UNUSED);
        page.repairFragmentation(new int[] {pointer}, 1, new UnsafeBuffer(new byte[Page.SIZE]));
        return pointer;
    }

    private static void assertHolds(Page page, Map<Integer, Stored> stored, int upper) {
        Page image = new Page(new UnsafeBuffer(new byte[Page.SIZE]));
        image.bytes().putBytes(0, page.image());
        assertThat(image.upper()).isEqualTo(upper);
        stored.forEach((line, tuple) -> {
            int expected = LinePointer.of(LinePointer.NORMAL, tuple.offsetInPostgres, tuple.bytes.length);
            if (image.linePointer(line) != expected
                    || LinePointer.offset(page.linePointer(line)) < upper
                    || !Arrays.equals(bytesOf(page, line), tuple.bytes)
                    || !Arrays.equals(bytesOf(image, line), tuple.bytes)) {
                fail("line " + line + " is misplaced or spoilt");
            }
        });
    }

    private static byte[] bytesOf(Page page, int line) {
        byte[] found = new byte[LinePointer.length(page.linePointer(line))];
        page.bytes().getBytes(LinePointer.offset(page.linePointer(line)), found);
        return found;
    }
}
