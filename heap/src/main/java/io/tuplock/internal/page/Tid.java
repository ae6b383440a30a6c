package io.tuplock.internal.page;

/** A tuple id packed in a long, so that it costs no allocation: the block above, the line in the low 16 bits. */
public final class Tid {
    /** Lines count from 1, so this names no tuple. */
    public static final long NONE = 0;

    /** The ctid of a version whose row went to another partition. */
    public static final long MOVED_PARTITIONS = of(0xFFFFFFFF, 0xFFFD);

    private Tid() {}

    public static long of(int block, int line) {
        return Integer.toUnsignedLong(block) << 16 | line;
    }

    public static long withLine(long tid, int line) {
        return (tid & ~0xFFFFL) | line;
    }

    public static int block(long tid) {
        return (int) (tid >>> 16);
    }

    public static int line(long tid) {
        return (int) (tid & 0xFFFF);
    }

    public static String toString(long tid) {
        return "(" + Integer.toUnsignedString(block(tid)) + "," + line(tid) + ")";
    }
}
