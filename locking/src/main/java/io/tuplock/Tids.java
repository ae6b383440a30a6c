package io.tuplock;

import io.tuplock.internal.page.Tid;

/**
 * Takes a TID apart. Wherever tuplock shows where a version is stored, the TID is a long, so that it costs no
 * allocation: the block number shifted left by 16, plus the line number. Thread-safe.
 */
public final class Tids {
    private Tids() {}

    /** The page, from 0. */
    public static long block(long tid) {
        return Integer.toUnsignedLong(Tid.block(tid));
    }

    /** The line pointer in that page, from 1. */
    public static int line(long tid) {
        return Tid.line(tid);
    }

    /** As PostgreSQL prints it, such as {@code (0,1)}. */
    public static String toString(long tid) {
        return Tid.toString(tid);
    }
}
