package io.tuplock.internal.tuple;

import io.tuplock.model.RowLockMode;

/**
 * The flag bits of a tuple header. infomask and infomask2 are handled as one int, infomask in the low half, because
 * what xmax means is spread over both.
 */
public final class Infomask {
    public static final int HAS_NULL = 0x0001;
    public static final int HAS_VARWIDTH = 0x0002;
    public static final int XMAX_KEYSHR_LOCK = 0x0010;
    public static final int COMBO_CID = 0x0020;
    public static final int XMAX_EXCL_LOCK = 0x0040;
    public static final int XMAX_LOCK_ONLY = 0x0080;
    public static final int XMIN_COMMITTED = 0x0100;
    public static final int XMIN_INVALID = 0x0200;
    public static final int XMAX_COMMITTED = 0x0400;
    public static final int XMAX_INVALID = 0x0800;
    public static final int XMAX_IS_MULTI = 0x1000;
    /** The version was made by an update. */
    public static final int UPDATED = 0x2000;

    public static final int COLUMN_COUNT = 0x07FF << 16;
    public static final int KEYS_UPDATED = 0x2000 << 16;
    public static final int HOT_UPDATED = 0x4000 << 16;
    public static final int ONLY_TUPLE = 0x8000 << 16;

    public static final int XMIN_FROZEN = XMIN_COMMITTED | XMIN_INVALID;
    public static final int XMAX_SHR_LOCK = XMAX_KEYSHR_LOCK | XMAX_EXCL_LOCK;
    /** The bits that a waiter compares to learn whether xmax changed while it slept. */
    public static final int XMAX_IDENTITY = XMAX_IS_MULTI | XMAX_LOCK_ONLY | XMAX_SHR_LOCK;
    /** Everything that describes xmax, and is replaced with it. */
    public static final int XMAX_BITS = XMAX_IDENTITY | XMAX_COMMITTED | XMAX_INVALID | KEYS_UPDATED;

    private Infomask() {}

    public static boolean has(int bits, int anyOf) {
        return (bits & anyOf) != 0;
    }

    /** The bits that record a lock of this strength, without XMAX_LOCK_ONLY. */
    public static int lockBits(RowLockMode mode) {
        return switch (mode) {
            case KEY_SHARE -> XMAX_KEYSHR_LOCK;
            case SHARE -> XMAX_SHR_LOCK;
            case NO_KEY_EXCLUSIVE -> XMAX_EXCL_LOCK;
            case EXCLUSIVE -> XMAX_EXCL_LOCK | KEYS_UPDATED;
        };
    }

    /** The mode that xmax holds, as locker or updater; of a multixact, the strongest. */
    public static RowLockMode lockMode(int bits) {
        return switch (bits & XMAX_SHR_LOCK) {
            case XMAX_KEYSHR_LOCK -> RowLockMode.KEY_SHARE;
            case XMAX_SHR_LOCK -> RowLockMode.SHARE;
            default -> has(bits, KEYS_UPDATED) ? RowLockMode.EXCLUSIVE : RowLockMode.NO_KEY_EXCLUSIVE;
        };
    }
}
