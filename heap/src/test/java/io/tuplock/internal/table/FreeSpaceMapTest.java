package io.tuplock.internal.table;

import static io.tuplock.internal.table.FreeSpaceMap.NO_BLOCK;
import static org.assertj.core.api.Assertions.assertThat;

import io.tuplock.internal.logical.LogicalRuntime;
import io.tuplock.internal.logical.Notes;
import io.tuplock.internal.runtime.LatchKind;
import io.tuplock.internal.runtime.Proc;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class FreeSpaceMapTest {
    private final LogicalRuntime runtime = new Notes().newRuntime();
    private final Proc proc = runtime.newProc("test");
    private final FreeSpaceMap map = new FreeSpaceMap(runtime.newLatch(LatchKind.FREE_SPACE_MAP, 0));

    @Test
    void roomIsRoundedDownAndRequestsUpToThirtyTwoBytes() {
        map.record(proc, 0, 8000);
        map.record(proc, 0, 95);
        map.propagate(proc, 0, 1);

        assertThat(IntStream.of(65, 64, 65).map(bytes -> map.search(proc, bytes)))
                .containsExactly(NO_BLOCK, 0, NO_BLOCK);
    }

    @Test
    void searchesGoRoundUntilATruncationRewindsThem() {
        IntStream.of(1, 8, 20).forEach(block -> map.record(proc, block, 8000));
        map.propagate(proc, 0, 21);
        assertThat(searches(4)).containsExactly(1, 8, 20, 1);
        map.truncate(proc, 20);
        assertThat(searches(3)).containsExactly(1, 8, 1);
        map.record(proc, 21, 0);

        assertThat(searches(2)).as("the page that was cut off").containsExactly(8, 1);
    }

    @Test
    void roomThatWasOnlyNotedIsFoundFromItsOwnLeafAlone() {
        map.record(proc, 3, 8000);

        assertThat(map.search(proc, 100)).isEqualTo(NO_BLOCK);
        assertThat(map.recordAndSearch(proc, FreeSpaceMap.BLOCKS_PER_LEAF, 0, 100))
                .isEqualTo(NO_BLOCK);
        assertThat(map.recordAndSearch(proc, FreeSpaceMap.BLOCKS_PER_LEAF - 1, 0, 100))
                .isEqualTo(3);
        map.propagate(proc, 0, 1);
        assertThat(map.recordAndSearch(proc, FreeSpaceMap.BLOCKS_PER_LEAF, 0, 100))
                .isEqualTo(3);
    }

    @Test
    void aSearchThatFindsLessThanWasPromisedCorrectsTheTop() {
        map.record(proc, 0, 8000);
        map.propagate(proc, 0, 1);
        map.record(proc, 0, 0);
        assertThat(map.search(proc, 100)).isEqualTo(NO_BLOCK);
        map.record(proc, 0, 8000);

        assertThat(map.search(proc, 100)).isEqualTo(NO_BLOCK);
    }

    private IntStream searches(int count) {
        return IntStream.range(0, count).map(n -> map.search(proc, 5000));
    }
}
