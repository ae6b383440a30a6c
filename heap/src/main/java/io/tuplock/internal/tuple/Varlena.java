package io.tuplock.internal.tuple;

import org.agrona.BitUtil;
import org.agrona.DirectBuffer;
import org.agrona.MutableDirectBuffer;

/**
 * The length word of a variable-width value, which counts itself. Up to 126 bytes it is one unaligned byte, {@code
 * size << 1 | 1}; above, four aligned bytes, {@code size << 2}.
 */
final class Varlena {
    private static final int MAX_SHORT = 126;

    private Varlena() {}

    /** Where a value at or after {@code offset} starts. Padding is zero, which a one-byte length never is. */
    static int align(DirectBuffer bytes, int offset) {
        return bytes.getByte(offset) != 0 ? offset : BitUtil.align(offset, Integer.BYTES);
    }

    static int headerSize(DirectBuffer bytes, int offset) {
        return (bytes.getByte(offset) & 1) != 0 ? 1 : Integer.BYTES;
    }

    static int totalSize(DirectBuffer bytes, int offset) {
        return headerSize(bytes, offset) == 1 ? (bytes.getByte(offset) & 0xFF) >>> 1 : bytes.getInt(offset) >>> 2;
    }

    /** Where the data of a value written at {@code offset} goes. */
    static int dataOffset(int offset, int length) {
        return length <= MAX_SHORT ? offset + 1 : BitUtil.align(offset, Integer.BYTES) + Integer.BYTES;
    }

    /** Writes the length word just before the data. */
    static void writeHeader(MutableDirectBuffer bytes, int dataOffset, int length) {
        if (length <= MAX_SHORT) {
            bytes.putByte(dataOffset - 1, (byte) ((length + 1) << 1 | 1));
        } else {
            bytes.putInt(dataOffset - Integer.BYTES, (length + Integer.BYTES) << 2);
        }
    }
}
