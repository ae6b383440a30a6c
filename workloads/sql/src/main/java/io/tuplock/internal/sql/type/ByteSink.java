package io.tuplock.internal.sql.type;

import io.tuplock.model.SqlState;
import io.tuplock.model.TuplockException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** A growing byte buffer in network byte order, like StringInfo. */
public final class ByteSink {
    private static final int MAX_SIZE = 1 << 30;
    private static final VarHandle SHORT = MethodHandles.byteArrayViewVarHandle(short[].class, ByteOrder.BIG_ENDIAN);
    private static final VarHandle INT = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);
    private static final VarHandle LONG = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);

    private byte[] bytes;
    private int size;

    public ByteSink(int capacity) {
        bytes = new byte[capacity];
    }

    public int size() {
        return size;
    }

    /** The backing array, valid until the next append. */
    public byte[] array() {
        return bytes;
    }

    public void truncate(int newSize) {
        size = newSize;
    }

    /** Makes room for {@code count} more bytes. */
    public void ensure(int count) {
        if (count > bytes.length - size) {
            grow(count);
        }
    }

    /** Appends {@code count} bytes for the caller to fill in, and returns where they start. */
    public int reserve(int count) {
        ensure(count);
        int start = size;
        size = start + count;
        return start;
    }

    private void grow(int count) {
        long needed = (long) size + count;
        if (needed > MAX_SIZE) {
            throw new TuplockException(SqlState.PROGRAM_LIMIT_EXCEEDED, "a buffer may hold at most 1 GB");
        }
        bytes = Arrays.copyOf(bytes, (int) Math.min(MAX_SIZE, Math.max(needed, 2L * bytes.length)));
    }

    public void putByte(int value) {
        int at = reserve(1);
        bytes[at] = (byte) value;
    }

    public void putShort(int value) {
        int at = reserve(Short.BYTES);
        SHORT.set(bytes, at, (short) value);
    }

    public void putInt(int value) {
        setInt(reserve(Integer.BYTES), value);
    }

    public void putLong(long value) {
        setLong(reserve(Long.BYTES), value);
    }

    public void setInt(int at, int value) {
        INT.set(bytes, at, value);
    }

    public void setLong(int at, long value) {
        LONG.set(bytes, at, value);
    }

    /** Fills in a length word reserved at {@code at} with the number of bytes that follow it. */
    public void setLengthAt(int at) {
        setInt(at, size - at - Integer.BYTES);
    }

    public void put(byte[] source) {
        put(source, 0, source.length);
    }

    public void put(byte[] source, int from, int count) {
        int at = reserve(count);
        System.arraycopy(source, from, bytes, at, count);
    }

    /** Appends text as UTF-8, with no temporary while it is ASCII. */
    public void putText(String text) {
        int length = text.length();
        int at = reserve(length);
        byte[] target = bytes;
        int allBits = 0;
        for (int i = 0; i < length; i++) {
            char c = text.charAt(i);
            allBits |= c;
            target[at + i] = (byte) c;
        }
        if (allBits >= 0x80) {
            size = at;
            put(text.getBytes(StandardCharsets.UTF_8));
        }
    }

    public void putDecimal(long value) {
        if (value == Long.MIN_VALUE) {
            putText(Long.toString(value));
            return;
        }
        if (value < 0) {
            putByte('-');
        }
        long magnitude = Math.abs(value);
        putDigits(magnitude, Digits.count(magnitude));
    }

    /** Appends the last {@code width} decimal digits of a value that is not negative, with leading zeros. */
    void putDigits(long value, int width) {
        int at = reserve(width);
        long rest = value;
        for (int i = at + width - 1; i >= at; i--) {
            bytes[i] = (byte) ('0' + rest % 10);
            rest /= 10;
        }
    }

    public byte[] toByteArray() {
        return Arrays.copyOf(bytes, size);
    }

    @Override
    public String toString() {
        return new String(bytes, 0, size, StandardCharsets.UTF_8);
    }
}
