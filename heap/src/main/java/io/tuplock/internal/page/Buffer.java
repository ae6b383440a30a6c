package io.tuplock.internal.page;

import io.tuplock.internal.runtime.EngineRuntime;
import io.tuplock.internal.runtime.Latch;
import io.tuplock.internal.runtime.LatchKind;
import io.tuplock.internal.runtime.Pinners;
import io.tuplock.internal.runtime.Proc;

/** A page with its content lock and pin count, like BufferDesc. Backends use it through {@link BufferAccess}. */
public final class Buffer {

    final Latch contentLock;
    final Pinners pinners;
    private final int tableId;
    private final int block;
    private final Page page;

    public Buffer(EngineRuntime runtime, int tableId, int block, Page page) {
        long id = (long) tableId << 32 | block;
        this.contentLock = runtime.newLatch(LatchKind.PAGE, id);
        this.pinners = runtime.newPinners(contentLock, id);
        this.tableId = tableId;
        this.block = block;
        this.page = page;
    }

    public int tableId() {
        return tableId;
    }

    public int block() {
        return block;
    }

    public Page page() {
        return page;
    }

    /** It is exact only in a quiet engine. */
    public int pinners() {
        return pinners.peekPinners();
    }

    /** Tells the runtime that the page header is about to be read without the content lock. */
    public void beforeUnlockedLook(Proc proc) {
        contentLock.beforeUnlatchedRead(proc);
    }

    /** Tells the runtime that the holder of the content lock is about to go through the versions. */
    public void beforeWalk(Proc proc) {
        contentLock.beforeWalk(proc);
    }

    /** Mirrors MarkBufferDirty, and says how much has changed. Needs the exclusive content lock. */
    public void markDirty(int cacheLines) {
        contentLock.markDirty(cacheLines);
    }
}
