package io.tuplock.internal.page;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.BitSet;
import java.util.stream.IntStream;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.Test;

class LineSummaryTest {
    private static final UnsafeBuffer TUPLE = new UnsafeBuffer(new byte[24]);

    private final Page page = new Page(new UnsafeBuffer(new byte[Page.SIZE]));

    @Test
    void aDeadVersionStaysSkippedAndCountedUntilItsLineIsUsedAgain() {
        IntStream.range(0, Page.MAX_LINES).forEach(i -> page.putTuple(page.claimLine(), TUPLE, 0, TUPLE.capacity()));
        page.summary().noteDead(64);
        page.summary().noteDead(200);
        int[] holes = {page.linePointer(64)};
        page.setLinePointer(64, LinePointer.UNUSED);
        page.repairFragmentation(holes, 1, new UnsafeBuffer(new byte[Page.SIZE]));

        assertThat(skipped()).containsExactly(64, 200);
        assertThat(page.summary().versionCount()).isEqualTo(Page.MAX_LINES - 1);

        page.putTuple(page.claimLine(), TUPLE, 0, TUPLE.capacity());

        assertThat(skipped()).containsExactly(200);
        assertThat(page.summary().versionCount()).isEqualTo(Page.MAX_LINES);
    }

    private IntStream skipped() {
        BitSet candidates = BitSet.valueOf(IntStream.range(0, LineSummary.WORDS)
                .mapToLong(page.summary()::candidates)
                .toArray());
        return IntStream.rangeClosed(1, Page.MAX_LINES).filter(line -> !candidates.get(line));
    }
}
