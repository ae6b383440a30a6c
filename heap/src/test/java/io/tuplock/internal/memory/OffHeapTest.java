package io.tuplock.internal.memory;

import static io.tuplock.internal.memory.OffHeap.PAGE_BYTES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tuplock.internal.runtime.Proc;
import io.tuplock.internal.threads.ThreadsRuntime;
import java.util.List;
import java.util.stream.Stream;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class OffHeapTest {
    private final ThreadsRuntime runtime = new ThreadsRuntime(0);
    private final Proc proc = runtime.newProc("test");

    @AutoClose
    private final OffHeap memory = new OffHeap(runtime, 4 * PAGE_BYTES, () -> "");

    @Test
    void atTheLimitRecycledPagesMakeRoomForABlock() {
        List<UnsafeBuffer> pages =
                Stream.generate(() -> memory.allocatePage(proc)).limit(4).toList();
        assertThatThrownBy(() -> memory.allocate(proc, 1)).hasMessageContaining("out of memory");
        pages.subList(0, 3).forEach(page -> memory.recyclePage(proc, page));

        memory.allocate(proc, PAGE_BYTES + 1);

        assertThat(memory.allocatedBytes()).isEqualTo(3 * PAGE_BYTES + 1);
        assertThat(memory.allocatePage(proc)).isSameAs(pages.get(0));
        assertThatThrownBy(() -> memory.allocatePage(proc)).hasMessageContaining("out of memory");
    }
}
