package io.tuplock.internal.page;

import io.tuplock.internal.runtime.EngineRuntime;
import io.tuplock.internal.runtime.Latch;
import io.tuplock.internal.runtime.LatchKind;
import io.tuplock.internal.runtime.Proc;
import io.tuplock.internal.runtime.SharedState;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;

/** A page with its content lock and pin count, like BufferDesc. Backends use it through {@link BufferAccess}. */
public final class Buffer {
    private static final AtomicIntegerFieldUpdater<Buffer> PINNERS =
            AtomicIntegerFieldUpdater.newUpdater(Buffer.class, "pinners");

    final Latch contentLock;
    private final SharedState pinState;
    private final int tableId;
    private final int block;
    private final Page page;

    /** Backends that hold a pin, each counted once. */
    private volatile int pinners;

    public Buffer(EngineRuntime runtime, int tableId, int block, Page page) {
        long id = (long) tableId << 32 | block;
        this.contentLock = runtime.newLatch(LatchKind.PAGE, id);
        this.pinState = runtime.newSharedState(SharedState.Kind.PIN_COUNT, id);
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

    /** For checks of a quiet engine. */
    public int pinners() {
        return pinners;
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

    void addPinners(Proc proc, int change) {
        pinState.beforeWrite(proc);
        PINNERS.getAndAdd(this, change);
    }

    boolean hasOnePinner(Proc proc) {
        pinState.beforeRead(proc);
        return pinners == 1;
    }
}
