package io.tuplock.internal.xact;

/** Transaction ids: unsigned 32-bit numbers on a circle, each with two billion in its past and two in its future. */
public final class Xid {
    public static final int NONE = 0;
    public static final int FIRST_NORMAL = 3;

    private Xid() {}

    public static boolean precedes(int a, int b) {
        return a - b < 0;
    }

    /** The earlier of the two, where {@link #NONE} stands for no bound. */
    public static int older(int a, int b) {
        return a == NONE || (b != NONE && precedes(b, a)) ? b : a;
    }

    /** The 64-bit xid that follows, skipping the three reserved values at each wrap. */
    static long next(long fullXid) {
        long next = fullXid + 1;
        return (int) next == NONE ? next + FIRST_NORMAL : next;
    }

    /** The 64-bit form of an xid that lies within two billion of {@code reference}. */
    static long widen(int xid, long reference) {
        return reference + (xid - (int) reference);
    }

    public static String toString(int xid) {
        return Integer.toUnsignedString(xid);
    }
}
