package io.tuplock.internal.memory;

import io.tuplock.internal.runtime.EngineRuntime;
import io.tuplock.internal.runtime.Latch;
import io.tuplock.internal.runtime.LatchKind;
import io.tuplock.internal.runtime.Proc;
import io.tuplock.model.SqlState;
import io.tuplock.model.TuplockException;
import java.util.ArrayDeque;
import java.util.function.Supplier;
import org.agrona.UnsafeApi;
import org.agrona.collections.LongHashSet;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Hands out zeroed memory. Pages are recycled. Before {@link #close} they go back to the system only at the limit, to
 * make room for a block.
 */
public final class OffHeap {
    public static final int PAGE_BYTES = 8192;

    private final long limitBytes;
    private final Supplier<String> likelyCause;
    private final Latch latch;
    private final ArrayDeque<UnsafeBuffer> freePages = new ArrayDeque<>();
    private final LongHashSet addresses = new LongHashSet();
    private volatile long allocatedBytes;

    /** {@code likelyCause} words the end of the error at the limit. It must take no latch. */
    public OffHeap(EngineRuntime runtime, long limitBytes, Supplier<String> likelyCause) {
        requireAccess();
        this.limitBytes = limitBytes;
        this.likelyCause = likelyCause;
        this.latch = runtime.newLatch(LatchKind.ALLOCATOR, 0);
    }

    public UnsafeBuffer allocatePage(Proc proc) {
        latch.acquireExclusive(proc);
        UnsafeBuffer page = freePages.poll();
        latch.releaseExclusive(proc);
        if (page == null) {
            return allocate(proc, PAGE_BYTES);
        }
        page.setMemory(0, PAGE_BYTES, (byte) 0);
        return page;
    }

    public void recyclePage(Proc proc, UnsafeBuffer page) {
        latch.acquireExclusive(proc);
        freePages.push(page);
        latch.releaseExclusive(proc);
    }

    /** Allocates a block of any size, for a structure that is only ever read under a latch. */
    public UnsafeBuffer allocate(Proc proc, long bytes) {
        latch.acquireExclusive(proc);
        try {
            while (allocatedBytes + bytes > limitBytes && !freePages.isEmpty()) {
                giveBack(freePages.pop());
            }
            if (bytes > Integer.MAX_VALUE || allocatedBytes + bytes > limitBytes) {
                throw outOfMemory("the limit of " + (limitBytes >> 20) + " MiB is reached", null);
            }
            long address = UnsafeApi.allocateMemory(bytes);
            addresses.add(address);
            allocatedBytes = allocatedBytes() + bytes;
            UnsafeBuffer block = new PageBuffer(new UnsafeBuffer(address, (int) bytes));
            block.setMemory(0, (int) bytes, (byte) 0);
            return block;
        } catch (OutOfMemoryError e) {
            throw outOfMemory("the system has no more after " + (allocatedBytes >> 20) + " MiB", e);
        } finally {
            latch.releaseExclusive(proc);
        }
    }

    public void free(Proc proc, UnsafeBuffer block) {
        latch.acquireExclusive(proc);
        giveBack(block);
        latch.releaseExclusive(proc);
        block.wrap(new byte[0]);
    }

    public long allocatedBytes() {
        return allocatedBytes;
    }

    /** Frees everything. No backend may be running, now or later. */
    public void close() {
        addresses.forEachLong(UnsafeApi::freeMemory);
        addresses.clear();
        freePages.clear();
        allocatedBytes = 0;
    }

    private void giveBack(UnsafeBuffer block) {
        if (addresses.remove(block.addressOffset())) {
            UnsafeApi.freeMemory(block.addressOffset());
            allocatedBytes = allocatedBytes() - block.capacity();
        }
    }

    private TuplockException outOfMemory(String reason, @Nullable Throwable cause) {
        TuplockException error =
                new TuplockException(SqlState.OUT_OF_MEMORY, "out of memory: " + reason + likelyCause.get());
        error.initCause(cause);
        return error;
    }

    private static void requireAccess() {
        if (!Object.class.getModule().isExported("jdk.internal.misc", UnsafeBuffer.class.getModule())) {
            throw new IllegalStateException("tuplock keeps its pages off-heap, and needs this JVM flag: "
                    + "--add-exports java.base/jdk.internal.misc=ALL-UNNAMED");
        }
    }
}
