package io.tuplock.internal.memory;

import static org.assertj.core.api.Assertions.assertThat;

import io.tuplock.internal.runtime.Proc;
import io.tuplock.internal.threads.ThreadsRuntime;
import org.junit.jupiter.api.Test;

class SlruTest {
    @Test
    void aWindowMovesAcrossTheWrapInConstantMemory() {
        ThreadsRuntime runtime = new ThreadsRuntime(0);
        Proc proc = runtime.newProc("test");
        OffHeap memory = new OffHeap(runtime, 1 << 20, () -> "");
        int window = 5000;
        int first = -20_001;
        Slru log = new Slru(memory, Long.BYTES, first);
        for (int id = first; id < 20_000; id++) {
            log.extendTo(proc, id);
            assertThat(log.pageOf(id).getAndSetLong(log.offsetOf(id), id)).isZero();
            int oldest = Math.max(first, id - window);
            log.truncateBefore(proc, oldest);
            assertThat(log.pageOf(oldest).getLong(log.offsetOf(oldest))).isEqualTo(oldest);
        }

        assertThat(memory.allocatedBytes()).isEqualTo(6 * OffHeap.PAGE_BYTES);
        memory.close();
    }
}
