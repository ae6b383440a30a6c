package io.tuplock.internal.tuple;

import io.tuplock.internal.memory.PageBuffer;
import io.tuplock.internal.page.Tid;

/**
 * A movable view of HeapTupleHeaderData. One backend owns it. Reads are plain, because the page lock orders them.
 *
 * <pre>
 * 0      4      8     12     18          20         22     23
 * | xmin | xmax | cid | ctid | infomask2 | infomask | hoff | null bitmap
 * </pre>
 */
public sealed class TupleHeader permits HeapTuple {
    public static final int SIZE = 23;

    private static final int XMIN_OFFSET = 0;
    private static final int XMAX_OFFSET = 4;
    private static final int CID_OFFSET = 8;
    private static final int CTID_BLOCK_OFFSET = 12;
    private static final int CTID_LINE_OFFSET = 16;
    private static final int INFOMASK2_OFFSET = 18;
    private static final int INFOMASK_OFFSET = 20;
    private static final int HOFF_OFFSET = 22;
    private static final PageBuffer NOWHERE = new PageBuffer(0);

    PageBuffer bytes = NOWHERE;
    int start;
    long tid;

    TupleHeader() {}

    /** Views a header in a copy of a page, whose table need not be known. */
    public static TupleHeader at(PageBuffer bytes, int start) {
        TupleHeader header = new TupleHeader();
        header.bytes = bytes;
        header.start = start;
        return header;
    }

    /** Where this version is stored. */
    public final long tid() {
        return tid;
    }

    /** The inserter, even after freezing. */
    public final int rawXmin() {
        return bytes.getInt(start + XMIN_OFFSET);
    }

    public final void setXmin(int xid) {
        bytes.putInt(start + XMIN_OFFSET, xid);
    }

    /** An xid or a multixact id. */
    public final int rawXmax() {
        return bytes.getInt(start + XMAX_OFFSET);
    }

    /** Replaces xmax and every bit that describes it. */
    public final void setXmax(int xmax, int xmaxBits) {
        assert (xmaxBits & ~Infomask.XMAX_BITS) == 0 : "not xmax bits: " + Integer.toHexString(xmaxBits);
        bytes.putInt(start + XMAX_OFFSET, xmax);
        setBits((bits() & ~Infomask.XMAX_BITS) | xmaxBits);
    }

    /** cmin, cmax or a combo id. */
    public final int rawCommandId() {
        return bytes.getInt(start + CID_OFFSET);
    }

    public final void setCommandId(int id, boolean isCombo) {
        bytes.putInt(start + CID_OFFSET, id);
        setFlag(Infomask.COMBO_CID, isCombo);
    }

    /** The next version, or this one if there is none. The block is stored as two halves, high first. */
    public final long ctid() {
        int block = Integer.rotateLeft(bytes.getInt(start + CTID_BLOCK_OFFSET), 16);
        return Tid.of(block, bytes.getChar(start + CTID_LINE_OFFSET));
    }

    public final void setCtid(long ctid) {
        bytes.putInt(start + CTID_BLOCK_OFFSET, Integer.rotateLeft(Tid.block(ctid), 16));
        bytes.putChar(start + CTID_LINE_OFFSET, (char) Tid.line(ctid));
    }

    /** Both masks, as {@link Infomask} numbers them. */
    public final int bits() {
        return Integer.rotateLeft(bytes.getInt(start + INFOMASK2_OFFSET), 16);
    }

    public final int infomask() {
        return bytes.getChar(start + INFOMASK_OFFSET);
    }

    public final int infomask2() {
        return bytes.getChar(start + INFOMASK2_OFFSET);
    }

    public final boolean has(int anyOf) {
        return Infomask.has(bits(), anyOf);
    }

    public final void setFlag(int flag, boolean on) {
        setBits(on ? bits() | flag : bits() & ~flag);
    }

    /**
     * Sets a hint bit, for which a shared page lock is enough. Two readers may race and one's bit be lost. That is
     * harmless: no other bit changes under a shared lock, and a missing hint only costs a look at the commit log.
     */
    public final void hint(int flag) {
        bytes.putChar(start + INFOMASK_OFFSET, (char) (infomask() | flag));
    }

    /** Where the columns begin. */
    public final int hoff() {
        return bytes.getByte(start + HOFF_OFFSET) & 0xFF;
    }

    public final boolean xmaxIsMulti() {
        return has(Infomask.XMAX_IS_MULTI);
    }

    /** Whether xmax may name an updater, which may yet turn out to have aborted. */
    public final boolean hasUpdater() {
        return !has(Infomask.XMAX_INVALID | Infomask.XMAX_LOCK_ONLY);
    }

    public final boolean isHeapOnly() {
        return has(Infomask.ONLY_TUPLE);
    }

    /** Whether a HOT chain goes on from here. An update that is known to have aborted does not count. */
    public final boolean isHotUpdated() {
        return has(Infomask.HOT_UPDATED)
                && !has(Infomask.XMAX_INVALID)
                && (bits() & Infomask.XMIN_FROZEN) != Infomask.XMIN_INVALID;
    }

    final void setBits(int bits) {
        bytes.putInt(start + INFOMASK2_OFFSET, Integer.rotateLeft(bits, 16));
    }

    final void setHoff(int hoff) {
        bytes.putByte(start + HOFF_OFFSET, (byte) hoff);
    }
}
