package io.tuplock.internal.index;

import java.util.Arrays;
import org.agrona.DirectBuffer;

/**
 * A key and a TID: an entry of an index, or a place between entries. It is reused, and allocates only to grow.
 *
 * <p>Keys sort as unsigned bytes. Each column begins with a tag, and no column's bytes are the start of another's, so
 * the first columns of a key sort just before every key that begins with them.
 *
 * <pre>
 * 01                      NULL, where NULLs come first
 * 7F - n, then n bytes    a negative integer
 * 80 + n, then n bytes    any other integer, of any width
 * 80, bytes, 00 00        a string, in which 00 is written 00 01
 * FE                      NULL, where NULLs come last
 * FF                      no column: it follows every key that begins with the bytes before it
 * </pre>
 *
 * In a descending column each byte of a value is inverted.
 */
public final class IndexTuple {
    static final int HEAD_BYTES = Long.BYTES;
    static final int NULL_FIRST = 0x01;
    static final int NULL_LAST = 0xFE;
    static final int AFTER_ALL = 0xFF;

    private static final int ZERO = 0x80;
    private static final byte[] NO_TAIL = {};

    /** The first bytes, padded with zeros. Most keys end here, and compare in one instruction. */
    long head;

    byte[] tail = NO_TAIL;
    int length;
    long tid;
    /** Keeps the JIT compiler from dropping the reads that prefetch this place. */
    long prefetched;

    private boolean hasNull;
    private long inversion;

    public IndexTuple clear() {
        head = 0;
        length = 0;
        tid = 0;
        hasNull = false;
        inversion = 0;
        return this;
    }

    public IndexTuple set(IndexTuple other) {
        resize(other.length);
        head = other.head;
        tid = other.tid;
        hasNull = other.hasNull;
        inversion = 0;
        if (length > HEAD_BYTES) {
            System.arraycopy(other.tail, 0, tail, 0, length - HEAD_BYTES);
        }
        return this;
    }

    public IndexTuple pointAt(long heapTid) {
        tid = heapTid;
        return this;
    }

    /** Sets the direction of the values that are added from now on. */
    public IndexTuple descending(boolean descending) {
        inversion = descending ? -1 : 0;
        return this;
    }

    public IndexTuple addNull(boolean first) {
        hasNull = true;
        return addRaw(first ? NULL_FIRST : NULL_LAST);
    }

    public IndexTuple addInteger(long value) {
        int size = Long.BYTES - Long.numberOfLeadingZeros(value < 0 ? ~value : value) / Byte.SIZE;
        int tag = value < 0 ? ZERO - 1 - size : ZERO + size;
        if (length + size < HEAD_BYTES) {
            int bits = size * Byte.SIZE;
            long bytes = ((tag ^ inversion) & 0xFF) << bits | ((value ^ inversion) & ((1L << bits) - 1));
            length += size + 1;
            head |= bytes << ((HEAD_BYTES - length) * Byte.SIZE);
            return this;
        }
        add(tag);
        for (int i = size - 1; i >= 0; i--) {
            add((int) (value >> (i * Byte.SIZE)));
        }
        return this;
    }

    public IndexTuple addString(DirectBuffer bytes, int offset, int size) {
        add(ZERO);
        for (int i = 0; i < size; i++) {
            byte next = bytes.getByte(offset + i);
            add(next);
            if (next == 0) {
                add(1);
            }
        }
        add(0);
        add(0);
        return this;
    }

    /** A key with a NULL in it equals no other, as far as uniqueness goes. */
    public boolean hasNull() {
        return hasNull;
    }

    /** Compares the keys alone. */
    public int compareKey(IndexTuple other) {
        if (head != other.head) {
            return Long.compareUnsigned(head, other.head);
        }
        return Math.min(length, other.length) <= HEAD_BYTES
                ? length - other.length
                : Arrays.compareUnsigned(tail, 0, length - HEAD_BYTES, other.tail, 0, other.length - HEAD_BYTES);
    }

    int compare(IndexTuple other) {
        int order = compareKey(other);
        return order != 0 ? order : Long.compare(tid, other.tid);
    }

    IndexTuple addRaw(int value) {
        int at = length;
        resize(at + 1);
        if (at < HEAD_BYTES) {
            head |= (value & 0xFFL) << ((HEAD_BYTES - 1 - at) * Byte.SIZE);
        } else {
            tail[at - HEAD_BYTES] = (byte) value;
        }
        return this;
    }

    void resize(int newLength) {
        length = newLength;
        if (newLength - HEAD_BYTES > tail.length) {
            tail = Arrays.copyOf(tail, 2 * newLength);
        }
    }

    private void add(int value) {
        addRaw(value ^ (int) inversion);
    }
}
