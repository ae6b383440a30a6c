package io.tuplock.internal.index;

import io.tuplock.internal.memory.OffHeap;
import io.tuplock.internal.runtime.EngineRuntime;
import io.tuplock.internal.runtime.LatchKind;
import io.tuplock.internal.runtime.Proc;
import io.tuplock.internal.tuple.HeapTuple;
import java.util.Arrays;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import org.agrona.collections.Hashing;

/** An index: its definition, and its entries spread over partitions by hash. */
public final class Index {
    /** The most that an entry takes, in a partition that has just doubled. */
    public static final int MAX_BYTES_PER_ENTRY = 2 * IndexPartition.SLOT_BYTES;

    private static final int PARTITION_BITS = 6;
    private static final int NEIGHBOURS = 16;

    private final String name;
    private final IndexKey key;
    private final boolean unique;
    private final int[] columns;
    private final IndexPartition[] partitions = new IndexPartition[1 << PARTITION_BITS];

    /** A change to an {@code included} column is not a key change, but it rules out a HOT update. */
    public Index(
            EngineRuntime runtime, OffHeap memory, int id, String name, IndexKey key, boolean unique, int[] included) {
        this.name = name;
        this.key = key;
        this.unique = unique;
        this.columns = IntStream.concat(Arrays.stream(key.columns()), Arrays.stream(included))
                .toArray();
        Arrays.setAll(
                partitions, n -> new IndexPartition(memory, runtime.newLatch(LatchKind.INDEX, (long) id << 32 | n)));
    }

    public String name() {
        return name;
    }

    public IndexKey key() {
        return key;
    }

    public boolean isUnique() {
        return unique;
    }

    /** Key and included columns. */
    public int[] columns() {
        return columns.clone();
    }

    /** Neighbouring integer keys get neighbouring buckets, so that loading or checking them in order stays in cache. */
    public int hash(HeapTuple tuple) {
        int plain = key.hash(tuple);
        return Hashing.hash(plain / NEIGHBOURS) + plain % NEIGHBOURS;
    }

    public IndexPartition partitionOf(int hash) {
        return partitions[hash >>> (Integer.SIZE - PARTITION_BITS)];
    }

    /** Removes the entries that point at these TIDs, which are in order. Mirrors ambulkdelete. */
    public void bulkDelete(Proc proc, TidList dead) {
        for (IndexPartition partition : partitions) {
            partition.latch().acquireExclusive(proc);
            partition.removeIf(dead::contains);
            partition.latch().releaseExclusive(proc);
        }
    }

    /** Shows every entry's TID, read without latches, for checks of an engine in which nobody is running. */
    public void peekEntries(LongConsumer visitor) {
        for (IndexPartition partition : partitions) {
            partition.forEach(visitor);
        }
    }

    /** Empties the index. Nobody else may be using it. */
    public void free(Proc proc) {
        for (IndexPartition partition : partitions) {
            partition.free(proc);
        }
    }
}
