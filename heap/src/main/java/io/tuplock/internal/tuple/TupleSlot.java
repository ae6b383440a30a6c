package io.tuplock.internal.tuple;

import io.tuplock.internal.page.Buffer;
import io.tuplock.internal.page.BufferAccess;
import io.tuplock.internal.page.Pin;

/** Holds one stored version, and a pin that keeps it readable. Mirrors BufferHeapTupleTableSlot. */
public final class TupleSlot {
    private final BufferAccess buffers;
    private final HeapTuple tuple = new HeapTuple();
    private final Pin pin;

    public TupleSlot(BufferAccess buffers) {
        this.buffers = buffers;
        this.pin = new Pin(buffers);
    }

    /** Holds a version, taking over the caller's pin on its page. */
    public void storePinned(HeapTuple version, Buffer pinned) {
        pin.adopt(pinned);
        tuple.wrap(version);
    }

    /** Holds the version that another slot holds, with a pin of its own. */
    public void copyFrom(TupleSlot other) {
        Buffer buffer = other.pin.buffer();
        if (buffer == null) {
            throw new IllegalStateException("the slot to copy from is empty");
        }
        buffers.addPin(buffer);
        storePinned(other.tuple, buffer);
    }

    public boolean isEmpty() {
        return pin.buffer() == null;
    }

    public HeapTuple tuple() {
        if (isEmpty()) {
            throw new IllegalStateException("the slot is empty");
        }
        return tuple;
    }

    public void clear() {
        pin.release();
    }
}
