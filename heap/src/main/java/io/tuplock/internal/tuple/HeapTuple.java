package io.tuplock.internal.tuple;

import io.tuplock.internal.memory.PageBuffer;
import io.tuplock.internal.page.Buffer;
import io.tuplock.internal.page.LinePointer;
import io.tuplock.internal.page.LineSummary;
import io.tuplock.internal.page.Page;
import io.tuplock.internal.page.Tid;
import org.agrona.BitUtil;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/**
 * A movable view of one row version, header and columns. It is valid while its page stays pinned.
 *
 * <p>The getters trust the caller: the column has that width and is not NULL.
 */
public final class HeapTuple extends TupleHeader {
    private TupleDesc desc = TupleDesc.EMPTY;
    private int length;

    /** Views the tuple at a line, and says whether there is one. Needs the page lock, or a line seen under it. */
    public boolean wrap(TupleDesc desc, Buffer buffer, int line) {
        int pointer = buffer.page().linePointerOrUnused(line);
        if (!LinePointer.isNormal(pointer)) {
            return false;
        }
        wrapPage(desc, buffer);
        moveTo(line, pointer);
        return true;
    }

    /** Prepares for {@link #moveTo}, which is all that a loop over one page then needs. */
    public void wrapPage(TupleDesc desc, Buffer buffer) {
        wrap(desc, buffer.page().bytes(), buffer.page().summary(), 0, 0, Tid.of(buffer.block(), 0));
    }

    /** Views another tuple of the same page, given its normal line pointer. */
    public void moveTo(int line, int pointer) {
        viewAt(LinePointer.offset(pointer));
        length = LinePointer.length(pointer);
        tid = Tid.withLine(tid, line);
    }

    public void wrap(HeapTuple other) {
        wrap(other.desc, other.bytes, other.summary, other.start, other.length, other.tid);
    }

    void wrap(TupleDesc desc, PageBuffer bytes, @Nullable LineSummary summary, int start, int length, long tid) {
        if (this.desc != desc) {
            this.desc = desc;
        }
        view(bytes, summary, start);
        this.length = length;
        this.tid = tid;
    }

    /** A copy on the Java heap, which needs no pin. */
    public HeapTuple copy() {
        PageBuffer stored = new PageBuffer(length);
        stored.putBytes(0, bytes, start, length);
        HeapTuple copy = new HeapTuple();
        copy.wrap(desc, stored, null, 0, length, tid);
        return copy;
    }

    /** Stores a copy of this private tuple on a locked page that has room. Both get the TID, also as their ctid. */
    public void placeOn(Buffer buffer) {
        Page page = buffer.page();
        int line = page.claimLine();
        tid = Tid.of(buffer.block(), line);
        setCtid(tid);
        page.putTuple(line, bytes, start, length);
    }

    public TupleDesc desc() {
        return desc;
    }

    /** The size in bytes, without padding. */
    public int length() {
        return length;
    }

    public boolean isNull(int column) {
        if (column >>> 3 == 0) {
            return (leadingNulls() >>> column & 1) != 0;
        }
        return has(Infomask.HAS_NULL) && (bytes.getByte(start + SIZE + (column >> 3)) & 1 << (column & 7)) == 0;
    }

    public byte getByte(int column) {
        return bytes.getByte(offsetOf(column));
    }

    public short getShort(int column) {
        return bytes.getShort(offsetOf(column));
    }

    public int getInt(int column) {
        return bytes.getInt(offsetOf(column));
    }

    /** Whether this is one of the first eight columns, has four bytes, and neither it nor an earlier one is NULL or varies. */
    public boolean hasIntAtHand(int column) {
        return column >>> 3 == 0
                && (desc.cachedInts >>> column & 1) != 0
                && (leadingNulls() & ((2 << column) - 1)) == 0;
    }

    /** A quicker {@link #getInt}, for a column of which {@link #hasIntAtHand} holds. */
    public int intAtHand(int column) {
        return bytes.getInt(start + hoff() + desc.cachedOffsets[column]);
    }

    public long getLong(int column) {
        return bytes.getLong(offsetOf(column));
    }

    /** Any fixed-width column, sign-extended. */
    public long getFixed(int column) {
        return switch (desc.lengths[column]) {
            case Integer.BYTES -> getInt(column);
            case Long.BYTES -> getLong(column);
            case Short.BYTES -> getShort(column);
            default -> getByte(column);
        };
    }

    public String getString(int column) {
        return bytes.getStringWithoutLengthUtf8(dataOffset(column), dataLength(column));
    }

    public byte[] getBytes(int column) {
        byte[] data = new byte[dataLength(column)];
        bytes.getBytes(dataOffset(column), data);
        return data;
    }

    /** The memory in which {@link #dataOffset} counts. */
    public DirectBuffer buffer() {
        return bytes;
    }

    /** Where a column's data begins, after any length word. */
    public int dataOffset(int column) {
        int offset = offsetOf(column);
        return isVarlena(column) ? offset + Varlena.headerSize(bytes, offset) : offset;
    }

    public int dataLength(int column) {
        if (!isVarlena(column)) {
            return desc.lengths[column];
        }
        int offset = offsetOf(column);
        return Varlena.totalSize(bytes, offset) - Varlena.headerSize(bytes, offset);
    }

    public boolean isVarlena(int column) {
        return desc.lengths[column] == Attribute.VARLENA;
    }

    /** Whether these columns hold the same bytes in both tuples. NULL is the same as NULL. */
    public boolean sameBytes(HeapTuple other, int[] columns) {
        for (int column : columns) {
            if (!sameValue(other, column)) {
                return false;
            }
        }
        return true;
    }

    private boolean sameValue(HeapTuple other, int column) {
        if (hasIntAtHand(column) && other.hasIntAtHand(column)) {
            return intAtHand(column) == other.intAtHand(column);
        }
        boolean isNull = isNull(column);
        return isNull == other.isNull(column) && (isNull || sameData(other, column));
    }

    private boolean sameData(HeapTuple other, int column) {
        if (!isVarlena(column)) {
            return getFixed(column) == other.getFixed(column);
        }
        int size = dataLength(column);
        boolean same = size == other.dataLength(column);
        for (int i = 0, mine = dataOffset(column), theirs = other.dataOffset(column); same && i < size; i++) {
            same = bytes.getByte(mine + i) == other.bytes.getByte(theirs + i);
        }
        return same;
    }

    int offsetOf(int column) {
        int[] cached = desc.cachedOffsets;
        return column < cached.length && noNullBefore(column) ? start + hoff() + cached[column] : walkTo(column);
    }

    private int walkTo(int column) {
        int offset = start + hoff();
        for (int earlier = 0; earlier < column; earlier++) {
            if (!isNull(earlier)) {
                offset = align(offset, earlier);
                offset += isVarlena(earlier) ? Varlena.totalSize(bytes, offset) : desc.lengths[earlier];
            }
        }
        return align(offset, column);
    }

    /** May say no when unsure: it looks at the first byte of the bitmap only. */
    private boolean noNullBefore(int column) {
        return column <= Byte.SIZE ? (leadingNulls() & ((1 << column) - 1)) == 0 : !has(Infomask.HAS_NULL);
    }

    private int align(int offset, int column) {
        return isVarlena(column) ? Varlena.align(bytes, offset) : BitUtil.align(offset, desc.lengths[column]);
    }
}
