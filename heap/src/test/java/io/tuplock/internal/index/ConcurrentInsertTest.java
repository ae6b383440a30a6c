package io.tuplock.internal.index;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.tuplock.internal.index.IndexEditor.Twin;
import io.tuplock.internal.logical.LogicalRuntime;
import io.tuplock.internal.memory.OffHeap;
import io.tuplock.internal.runtime.EngineRuntime;
import io.tuplock.internal.runtime.Proc;
import io.tuplock.internal.threads.ThreadsRuntime;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Three backends insert the same keys, which are so long that leaves split all the time. */
class ConcurrentInsertTest {
    private static final UnsafeBuffer PADDING = new UnsafeBuffer("x".repeat(500).getBytes(UTF_8));

    @Test
    void onThreadsJustOneSucceedsWithEachKey() {
        race(new ThreadsRuntime(0), 3000);
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4})
    void soDoesJustOneWhenASplitOvertakesADescent(long seed) {
        try (LogicalRuntime runtime = LogicalRuntime.shuffled(seed)) {
            runtime.limitActions(100_000);
            race(runtime, 300);
        }
    }

    private static void race(EngineRuntime runtime, int keys) {
        OffHeap memory = new OffHeap(runtime, 32 << 20, () -> "");
        Index index = new Index(runtime, memory, runtime.newProc("test"), 1, "i", new ColumnKey(0), true, new int[0]);
        AtomicIntegerArray winners = new AtomicIntegerArray(keys);
        for (int backend = 0; backend < 3; backend++) {
            Proc own = runtime.newProc("inserter");
            long firstTid = 1 + (long) backend * keys;
            runtime.start(own, () -> {
                IndexEditor editor = new IndexEditor(own);
                IndexReader reader = new IndexReader(own);
                for (int i = 0; i < keys; i++) {
                    int number = i * 7 % keys;
                    IndexTuple entry = new IndexTuple()
                            .addInteger(number)
                            .addString(PADDING, 0, PADDING.capacity())
                            .pointAt(firstTid + number);
                    winners.addAndGet(number, editor.insert(index, entry, false, (tid, mixed) -> Twin.RIVAL) ? 1 : 0);
                    reader.open(index, new KeyRange().startingWith(entry), false);
                    assertThat(reader.next()).as("the winner's entry").isTrue();
                }
            });
        }
        runtime.join();

        TidList entries = index.peekEntries(new KeyRange().startingWith(new IndexTuple()), new TidList());
        memory.close();
        assertThat(IntStream.range(0, keys)).allMatch(n -> winners.get(n) == 1);
        assertThat(IntStream.range(0, entries.size()).mapToLong(n -> (entries.get(n) - 1) % keys))
                .isEqualTo(LongStream.range(0, keys).boxed().toList());
    }
}
