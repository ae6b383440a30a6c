package io.tuplock.internal.memory;

import java.nio.ByteBuffer;
import java.util.Objects;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/** An UnsafeBuffer for the loops that read every tuple of a page: the same bounds checks, then {@link Unchecked}. */
public final class PageBuffer extends UnsafeBuffer {
    public PageBuffer(int heapBytes) {
        super(new byte[heapBytes]);
    }

    /**
     * Memory that the garbage collector frees, for a buffer that lives long. While no buffer is on the Java heap, the
     * JIT compiler drops that case from every access, and with it a call that stops it from optimising a page's scan.
     */
    public static PageBuffer offHeap(int bytes) {
        return new PageBuffer(new UnsafeBuffer(ByteBuffer.allocateDirect(bytes)));
    }

    /** Views the same memory. */
    public PageBuffer(DirectBuffer memory) {
        super(memory);
    }

    @Override
    public byte getByte(int index) {
        return Unchecked.getByte(byteArray, addressOf(index, Byte.BYTES));
    }

    @Override
    public int getInt(int index) {
        return Unchecked.getInt(byteArray, addressOf(index, Integer.BYTES));
    }

    @Override
    public long getLong(int index) {
        return Unchecked.getLong(byteArray, addressOf(index, Long.BYTES));
    }

    @Override
    public void putInt(int index, int value) {
        Unchecked.putInt(byteArray, addressOf(index, Integer.BYTES), value);
    }

    @Override
    public void putLong(int index, long value) {
        Unchecked.putLong(byteArray, addressOf(index, Long.BYTES), value);
    }

    private long addressOf(int index, int size) {
        return addressOffset + Objects.checkIndex(index, capacity - size + 1);
    }
}
