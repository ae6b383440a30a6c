package io.tuplock.internal.memory;

import org.agrona.UnsafeApi;
import org.jspecify.annotations.Nullable;

/**
 * Access with no bounds check, for the owner of a layout that has checked the whole of it once. A place is a buffer's
 * {@code byteArray()}, which is null off-heap, and an address counted from its {@code addressOffset()}.
 *
 * <p>Agrona serves heap and off-heap memory with one instruction, around which the JIT compiler may move nothing, so
 * each access reloads the fields that lead to it. Telling the two cases apart lifts that.
 */
public final class Unchecked {
    private Unchecked() {}

    public static byte getByte(byte @Nullable [] array, long address) {
        return array == null ? UnsafeApi.getByte(address) : UnsafeApi.getByte(array, address);
    }

    public static char getChar(byte @Nullable [] array, long address) {
        return array == null ? UnsafeApi.getChar(address) : UnsafeApi.getChar(array, address);
    }

    public static int getInt(byte @Nullable [] array, long address) {
        return array == null ? UnsafeApi.getInt(address) : UnsafeApi.getInt(array, address);
    }

    public static long getLong(byte @Nullable [] array, long address) {
        return array == null ? UnsafeApi.getLong(address) : UnsafeApi.getLong(array, address);
    }

    public static void putChar(byte @Nullable [] array, long address, int value) {
        if (array == null) {
            UnsafeApi.putChar(address, (char) value);
        } else {
            UnsafeApi.putChar(array, address, (char) value);
        }
    }

    public static void putLong(byte @Nullable [] array, long address, long value) {
        if (array == null) {
            UnsafeApi.putLong(address, value);
        } else {
            UnsafeApi.putLong(array, address, value);
        }
    }

    public static void putInt(byte @Nullable [] array, long address, int value) {
        if (array == null) {
            UnsafeApi.putInt(address, value);
        } else {
            UnsafeApi.putInt(array, address, value);
        }
    }
}
