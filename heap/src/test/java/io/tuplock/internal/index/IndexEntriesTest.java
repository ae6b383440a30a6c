package io.tuplock.internal.index;

import static org.assertj.core.api.Assertions.assertThat;

import io.tuplock.internal.memory.OffHeap;
import io.tuplock.internal.runtime.Proc;
import io.tuplock.internal.threads.ThreadsRuntime;
import io.tuplock.internal.tuple.Attribute;
import io.tuplock.internal.tuple.TupleBuilder;
import io.tuplock.internal.tuple.TupleDesc;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class IndexEntriesTest {
    private static final TupleDesc DESC =
            new TupleDesc(List.of(new Attribute("a", 4), new Attribute("b", 8), new Attribute("c", Attribute.VARLENA)));

    private final ThreadsRuntime runtime = new ThreadsRuntime(0);
    private final Proc proc = runtime.newProc("test");

    @AutoClose
    private final OffHeap memory = new OffHeap(runtime, 1 << 20, () -> "");

    private final Index index = new Index(runtime, memory, 1, "i", new ColumnKey(0, 1, 2), false, new int[0]);
    private final IndexPartition partition = index.partitionOf(0);

    @Test
    void keysThatDifferAnywhereSpreadOverHashesAndPartitions() {
        List<Integer> hashes = new ArrayList<>();
        TupleBuilder row = new TupleBuilder().reset(DESC);
        for (int a = 0; a < 6; a++) {
            for (long b : new long[] {0, 1, 2, 1L << 32, 2L << 32}) {
                for (String c : List.of("", "a", "b", "ab", "ba", "bb")) {
                    hashes.add(index.hash(
                            row.setFixed(0, a).setFixed(1, b).setString(2, c).form(null)));
                }
            }
        }

        assertThat(hashes.stream().distinct().count()).isGreaterThan(160);
        assertThat(hashes.stream().map(index::partitionOf).distinct().count()).isGreaterThan(32);
    }

    @Test
    void removedEntriesMakeRoomAndGrowingFreesTheOldTable() {
        IntStream.range(0, 64).forEach(n -> partition.add(proc, n % 3, 100 - n));
        assertThat(memory.allocatedBytes()).isEqualTo(64 * IndexPartition.SLOT_BYTES);
        partition.removeIf(tid -> tid % 10 != 0);
        IntStream.range(0, 57).forEach(n -> partition.add(proc, 64, n));

        assertThat(memory.allocatedBytes()).isEqualTo(64 * IndexPartition.SLOT_BYTES);
        assertThat(find(0)).containsExactly(40L, 70L, 100L);
        assertThat(find(64)).hasSize(57).isSorted();
        index.free(proc);
        assertThat(memory.allocatedBytes()).isZero();
        assertThat(find(0)).isEmpty();
    }

    @Test
    void aPartitionShowsThatVacuumHasPassed() {
        int before = partition.vacuumCycle();
        index.bulkDelete(proc, new TidList());

        assertThat(partition.vacuumCycle()).isGreaterThan(before);
    }

    private List<Long> find(int hash) {
        TidList tids = new TidList();
        partition.find(hash, tids);
        return IntStream.range(0, tids.size()).mapToObj(tids::get).toList();
    }
}
