package io.tuplock.internal.memory;

import java.util.Objects;
import org.agrona.DirectBuffer;
import org.agrona.UnsafeApi;
import org.agrona.concurrent.UnsafeBuffer;

/**
 * An UnsafeBuffer for the loops that read every tuple of a page, with the same bounds checks at a fraction of the cost.
 *
 * <p>Agrona's accessors serve heap and off-heap memory with one instruction, around which the JIT compiler may move
 * nothing, so each header field costs three reloads of the buffer's own fields. Telling the two cases apart lifts that.
 */
public final class PageBuffer extends UnsafeBuffer {
    public PageBuffer(int heapBytes) {
        super(new byte[heapBytes]);
    }

    /** Views the same memory. */
    public PageBuffer(DirectBuffer memory) {
        super(memory);
    }

    @Override
    public byte getByte(int index) {
        long at = addressOf(index, Byte.BYTES);
        return byteArray == null ? UnsafeApi.getByte(at) : UnsafeApi.getByte(byteArray, at);
    }

    @Override
    public short getShort(int index) {
        long at = addressOf(index, Short.BYTES);
        return byteArray == null ? UnsafeApi.getShort(at) : UnsafeApi.getShort(byteArray, at);
    }

    @Override
    public char getChar(int index) {
        return (char) getShort(index);
    }

    @Override
    public int getInt(int index) {
        long at = addressOf(index, Integer.BYTES);
        return byteArray == null ? UnsafeApi.getInt(at) : UnsafeApi.getInt(byteArray, at);
    }

    @Override
    public void putInt(int index, int value) {
        long at = addressOf(index, Integer.BYTES);
        if (byteArray == null) {
            UnsafeApi.putInt(at, value);
        } else {
            UnsafeApi.putInt(byteArray, at, value);
        }
    }

    private long addressOf(int index, int size) {
        return addressOffset + Objects.checkIndex(index, capacity - size + 1);
    }
}
