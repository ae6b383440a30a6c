package io.tuplock.internal.tuple;

import io.tuplock.internal.memory.PageBuffer;
import io.tuplock.internal.memory.Unchecked;
import io.tuplock.internal.page.LineSummary;
import io.tuplock.internal.page.Page;
import io.tuplock.internal.page.Tid;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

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
    private static final PageBuffer NOWHERE = new PageBuffer(SIZE + 1);

    PageBuffer bytes = NOWHERE;
    int start;
    long tid;

    /** That of the page, if this version is on one. */
    @Nullable
    LineSummary summary;

    // Where the header is. It and the byte after it have been checked to lie inside the buffer.
    private byte @Nullable [] array = NOWHERE.byteArray();
    private long address = NOWHERE.addressOffset();

    TupleHeader() {}

    /** Views a header in a copy of a page, whose table need not be known. */
    public static TupleHeader at(PageBuffer bytes, int start) {
        TupleHeader header = new TupleHeader();
        header.view(bytes, null, start);
        return header;
    }

    @SuppressWarnings("ReferenceEquality") // Buffers are equal when their bytes are.
    final void view(PageBuffer buffer, @Nullable LineSummary ofPage, int offset) {
        if (bytes != buffer) { // Storing a reference costs a GC barrier.
            bytes = buffer;
            array = buffer.byteArray();
            summary = ofPage;
        }
        viewAt(offset);
    }

    final void viewAt(int offset) {
        start = offset;
        address = bytes.addressOffset() + Objects.checkIndex(offset, bytes.capacity() - SIZE);
    }

    /** Where this version is stored. */
    public final long tid() {
        return tid;
    }

    /** The inserter, even after freezing. */
    public final int rawXmin() {
        return Unchecked.getInt(array, address + XMIN_OFFSET);
    }

    public final void setXmin(int xid) {
        Unchecked.putInt(array, address + XMIN_OFFSET, xid);
    }

    /** An xid or a multixact id. */
    public final int rawXmax() {
        return Unchecked.getInt(array, address + XMAX_OFFSET);
    }

    /** Replaces xmax and every bit that describes it. */
    public final void setXmax(int xmax, int xmaxBits) {
        assert (xmaxBits & ~Infomask.XMAX_BITS) == 0 : "not xmax bits: " + Integer.toHexString(xmaxBits);
        Unchecked.putInt(array, address + XMAX_OFFSET, xmax);
        setBits((bits() & ~Infomask.XMAX_BITS) | xmaxBits);
        if (summary != null) {
            summary.unsettle(Tid.line(tid));
        }
    }

    /** cmin, cmax or a combo id. */
    public final int rawCommandId() {
        return Unchecked.getInt(array, address + CID_OFFSET);
    }

    public final void setCommandId(int id, boolean isCombo) {
        Unchecked.putInt(array, address + CID_OFFSET, id);
        setFlag(Infomask.COMBO_CID, isCombo);
    }

    /** The next version, or this one if there is none. The block is stored as two halves, high first. */
    public final long ctid() {
        int block = Integer.rotateLeft(Unchecked.getInt(array, address + CTID_BLOCK_OFFSET), 16);
        return Tid.of(block, Unchecked.getChar(array, address + CTID_LINE_OFFSET));
    }

    public final void setCtid(long ctid) {
        Unchecked.putInt(array, address + CTID_BLOCK_OFFSET, Integer.rotateLeft(Tid.block(ctid), 16));
        Unchecked.putChar(array, address + CTID_LINE_OFFSET, Tid.line(ctid));
    }

    /** Both masks, as {@link Infomask} numbers them. They are read apart, since an int there would not be aligned. */
    public final int bits() {
        return infomask2() << Character.SIZE | infomask();
    }

    public final int infomask() {
        return Unchecked.getChar(array, address + INFOMASK_OFFSET);
    }

    public final int infomask2() {
        return Unchecked.getChar(array, address + INFOMASK2_OFFSET);
    }

    public final boolean has(int anyOf) {
        // Callers pass constants, so the compiler keeps one read.
        return Infomask.has(anyOf >>> Character.SIZE == 0 ? infomask() : bits(), anyOf);
    }

    public final void setFlag(int flag, boolean on) {
        setBits(on ? bits() | flag : bits() & ~flag);
    }

    /**
     * Sets a hint bit, for which a shared page lock is enough. Two readers may race and one's bit be lost. That is
     * harmless: no other bit changes under a shared lock, and a missing hint only costs a look at the commit log.
     */
    public final void hint(int flag) {
        Unchecked.putChar(array, address + INFOMASK_OFFSET, infomask() | flag);
    }

    /** The {@link Page#logPosition} of the page that this version is on, or 0 for a copy. */
    public final long pagePosition() {
        return summary == null ? 0 : bytes.getLong(Page.LSN_OFFSET);
    }

    /** Where the columns begin. */
    public final int hoff() {
        return Unchecked.getByte(array, address + HOFF_OFFSET) & 0xFF;
    }

    public final boolean xmaxIsMulti() {
        return has(Infomask.XMAX_IS_MULTI);
    }

    /** Whether xmax may name an updater, which may yet turn out to have aborted. */
    public final boolean hasUpdater() {
        return !has(Infomask.XMAX_INVALID | Infomask.XMAX_LOCK_ONLY);
    }

    /** Whether the hints say that the inserter committed, and that xmax means nothing. */
    public final boolean isHintedLive() {
        int hints = Infomask.XMIN_COMMITTED | Infomask.XMAX_INVALID;
        return (infomask() & hints) == hints;
    }

    public final boolean isHeapOnly() {
        return has(Infomask.ONLY_TUPLE);
    }

    /** Whether a HOT chain goes on from here. An update that is known to have aborted does not count. */
    public final boolean isHotUpdated() {
        int bits = bits();
        return (bits & (Infomask.HOT_UPDATED | Infomask.XMAX_INVALID)) == Infomask.HOT_UPDATED
                && (bits & Infomask.XMIN_FROZEN) != Infomask.XMIN_INVALID;
    }

    /** Which of the first eight columns are NULL, from the low bit. Bits past the last column may be set. */
    final int leadingNulls() {
        return Infomask.has(infomask(), Infomask.HAS_NULL) ? ~Unchecked.getByte(array, address + SIZE) & 0xFF : 0;
    }

    final void setBits(int bits) {
        Unchecked.putChar(array, address + INFOMASK2_OFFSET, bits >>> Character.SIZE);
        Unchecked.putChar(array, address + INFOMASK_OFFSET, bits);
    }

    final void setHoff(int hoff) {
        bytes.putByte(start + HOFF_OFFSET, (byte) hoff);
    }
}
