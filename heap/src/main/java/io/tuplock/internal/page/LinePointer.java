package io.tuplock.internal.page;

/** ItemIdData, as an int. From the low bit: 15 bits of offset, 2 of state, 15 of length. */
public final class LinePointer {
    public static final int UNUSED = 0;
    public static final int NORMAL = 1;
    /** The root of a pruned HOT chain. Its offset field holds the line of the first surviving version. */
    public static final int REDIRECT = 2;
    /** Without storage, but an index may still point here. */
    public static final int DEAD = 3;

    private LinePointer() {}

    public static int of(int state, int offset, int length) {
        return offset | state << 15 | length << 17;
    }

    public static int offset(int pointer) {
        return pointer & 0x7FFF;
    }

    public static int state(int pointer) {
        return pointer >>> 15 & 3;
    }

    public static int length(int pointer) {
        return pointer >>> 17;
    }

    public static boolean isNormal(int pointer) {
        return state(pointer) == NORMAL;
    }

    /** Whether it has a tuple that starts before this offset, in one test, since states come in no order. */
    static boolean isNormalBefore(int pointer, int offset) {
        return ((pointer & 0x1FFFF) ^ NORMAL << 15) < offset;
    }
}
