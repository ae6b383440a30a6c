package io.tuplock.internal.page;

import org.jspecify.annotations.Nullable;

/** A pin that outlives a call, as those of scans and slots do. It knows when error cleanup has taken it away. */
public final class Pin {
    private final BufferAccess buffers;
    private @Nullable Buffer held;
    private int epoch;

    public Pin(BufferAccess buffers) {
        this.buffers = buffers;
    }

    /** Takes over one of the caller's pins, and drops the one held so far. */
    public void adopt(Buffer pinned) {
        release();
        held = pinned;
        epoch = buffers.epoch();
    }

    /** Hands the pin, if there is one, to another holder. */
    public void passTo(Pin other) {
        Buffer buffer = buffer();
        held = null;
        if (buffer != null) {
            other.adopt(buffer);
        }
    }

    public @Nullable Buffer buffer() {
        return epoch == buffers.epoch() ? held : null;
    }

    public void release() {
        Buffer buffer = buffer();
        held = null;
        if (buffer != null) {
            buffers.unpin(buffer);
        }
    }
}
