package io.tuplock.internal.memory;

import static io.tuplock.internal.memory.OffHeap.PAGE_BYTES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tuplock.internal.logical.LogicalRuntime;
import io.tuplock.internal.logical.Notes;
import io.tuplock.internal.runtime.Proc;
import java.util.List;
import java.util.stream.Stream;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class OffHeapTest {
    private final LogicalRuntime runtime = new Notes().newRuntime();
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

    @Test
    void allOfTheLimitCanBeHadAndAgainOnceItIsFreed() {
        UnsafeBuffer block = memory.allocate(proc, 4 * PAGE_BYTES);
        block.setMemory(0, 4 * PAGE_BYTES, (byte) 1);
        assertThatThrownBy(() -> memory.allocate(proc, 1)).hasMessageContaining("out of memory");
        memory.free(proc, block);

        assertThatThrownBy(() -> block.getInt(0)).isInstanceOf(IndexOutOfBoundsException.class);
        assertThat(memory.allocate(proc, 4 * PAGE_BYTES).getLong(PAGE_BYTES)).isZero();
    }

    @Test
    void noAccessReachesPastEitherEndOfABuffer() {
        for (PageBuffer bytes : List.of(new PageBuffer(16), new PageBuffer(memory.allocate(proc, 16)))) {
            bytes.putInt(12, -1);

            assertThat(bytes.getLong(8)).isEqualTo(-1L << 32);
            assertThat(bytes.getByte(15)).isEqualTo((byte) -1);
            assertThat(List.<Runnable>of(
                            () -> bytes.getByte(16),
                            () -> bytes.getInt(13),
                            () -> bytes.getInt(-1),
                            () -> bytes.getLong(9),
                            () -> bytes.putInt(13, 0)))
                    .allSatisfy(
                            access -> assertThatThrownBy(access::run).isInstanceOf(IndexOutOfBoundsException.class));
        }
    }
}
