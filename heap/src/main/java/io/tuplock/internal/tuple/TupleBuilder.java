package io.tuplock.internal.tuple;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tuplock.internal.memory.PageBuffer;
import io.tuplock.internal.page.Page;
import io.tuplock.internal.page.Tid;
import io.tuplock.model.SqlState;
import io.tuplock.model.TuplockException;
import java.util.Arrays;
import java.util.function.IntFunction;
import org.agrona.BitUtil;
import org.agrona.DirectBuffer;
import org.agrona.ExpandableArrayBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Makes tuples, like heap_form_tuple and heap_modify_tuple: reset, set some columns, form. It is reused, and allocates
 * only to grow. The tuple that it returns is valid until it forms the next.
 */
public final class TupleBuilder {
    private static final byte UNSET = 0;
    private static final byte NULL = 1;
    private static final byte PRESENT = 2;
    private static final int LAYOUT_BITS = Infomask.COLUMN_COUNT | Infomask.HAS_NULL | Infomask.HAS_VARWIDTH;

    private final HeapTuple formed = new HeapTuple();
    private final ExpandableArrayBuffer varlenaData = new ExpandableArrayBuffer();
    private final IntFunction<PageBuffer> allocator;
    private PageBuffer out;
    private TupleDesc desc = TupleDesc.EMPTY;
    private byte[] states = new byte[0];
    /** A fixed-width value, or for a varlena its offset in {@link #varlenaData} above its length. */
    private long[] values = new long[0];

    private int varlenaEnd;

    public TupleBuilder() {
        this(PageBuffer::new);
    }

    public TupleBuilder(IntFunction<PageBuffer> allocator) {
        this.allocator = allocator;
        out = allocator.apply(128);
    }

    public TupleBuilder reset(TupleDesc desc) {
        this.desc = desc;
        if (states.length < desc.columnCount()) {
            states = new byte[desc.columnCount()];
            values = new long[desc.columnCount()];
        }
        Arrays.fill(states, 0, desc.columnCount(), UNSET);
        varlenaEnd = 0;
        return this;
    }

    public TupleBuilder setNull(int column) {
        states[column] = NULL;
        return this;
    }

    /** Sets a fixed-width column of any size to the low bytes of {@code value}. */
    public TupleBuilder setFixed(int column, long value) {
        assert desc.lengths[column] != Attribute.VARLENA : "column " + column + " is a varlena";
        states[column] = PRESENT;
        values[column] = value;
        return this;
    }

    public TupleBuilder setString(int column, String value) {
        return setBytes(column, value.getBytes(UTF_8));
    }

    public TupleBuilder setBytes(int column, byte[] data) {
        varlenaData.putBytes(varlenaEnd, data);
        return addVarlena(column, data.length);
    }

    public TupleBuilder setBytes(int column, DirectBuffer source, int offset, int length) {
        varlenaData.putBytes(varlenaEnd, source, offset, length);
        return addVarlena(column, length);
    }

    /** Sets a column from one of the same type in another tuple. */
    public TupleBuilder copy(int column, HeapTuple source, int sourceColumn) {
        if (source.isNull(sourceColumn)) {
            return setNull(column);
        }
        return source.isVarlena(sourceColumn)
                ? setBytes(column, source.bytes, source.dataOffset(sourceColumn), source.dataLength(sourceColumn))
                : setFixed(column, source.getFixed(sourceColumn));
    }

    /** Forms the tuple. Columns that were not set come from {@code old}, or without one are NULL. */
    public HeapTuple form(@Nullable HeapTuple old) {
        return old != null && keepsLayoutOf(old) ? patch(old) : formAnew(old);
    }

    /** Forms a tuple that is the same version as one of another layout: it has that one's TID, xids and flags. */
    public HeapTuple formInPlaceOf(HeapTuple version) {
        int layout = formAnew(null).bits() & LAYOUT_BITS;
        int hoff = formed.hoff();
        out.putBytes(0, version.bytes, version.start, TupleHeader.SIZE);
        formed.wrap(desc, out, null, 0, formed.length(), version.tid());
        formed.setBits((version.bits() & ~LAYOUT_BITS) | layout);
        formed.setHoff(hoff);
        checkFits(formed);
        return formed;
    }

    /** Whether all that has been set is fixed-width values in place of others, as in most updates. */
    private boolean keepsLayoutOf(HeapTuple old) {
        boolean keeps = old.desc() == desc && old != formed;
        for (int column = 0; keeps && column < desc.columnCount(); column++) {
            keeps = states[column] == UNSET
                    || (states[column] == PRESENT && !old.isVarlena(column) && !old.isNull(column));
        }
        return keeps;
    }

    private HeapTuple patch(HeapTuple old) {
        clearOutput(old.length());
        out.putBytes(TupleHeader.SIZE, old.bytes, old.start + TupleHeader.SIZE, old.length() - TupleHeader.SIZE);
        formed.wrap(desc, out, null, 0, old.length(), Tid.NONE);
        formed.setBits((old.bits() & LAYOUT_BITS) | Infomask.XMAX_INVALID);
        formed.setHoff(old.hoff());
        for (int column = 0; column < desc.columnCount(); column++) {
            if (states[column] == PRESENT) {
                writeColumn(formed.offsetOf(column), column);
            }
        }
        return formed;
    }

    private HeapTuple formAnew(@Nullable HeapTuple old) {
        int columns = desc.columnCount();
        int flags = columns << 16 | Infomask.XMAX_INVALID;
        int dataSize = 0;
        for (int column = 0; column < columns; column++) {
            if (states[column] == UNSET && old != null) {
                copy(column, old, column);
            }
            if (states[column] != PRESENT) {
                flags |= Infomask.HAS_NULL;
            } else {
                flags |= desc.lengths[column] == Attribute.VARLENA ? Infomask.HAS_VARWIDTH : 0;
                dataSize = dataOffset(dataSize, column) + dataLength(column);
            }
        }
        boolean hasNull = Infomask.has(flags, Infomask.HAS_NULL);
        int hoff = Page.maxAlign(TupleHeader.SIZE + (hasNull ? (columns + 7) / Byte.SIZE : 0));
        clearOutput(hoff + dataSize);
        writeColumns(hoff, hasNull);
        formed.wrap(desc, out, null, 0, hoff + dataSize, Tid.NONE);
        formed.setBits(flags);
        formed.setHoff(hoff);
        return formed;
    }

    /** Refuses a tuple that no page can hold. A key to look up may be of any size, so {@link #form} does not. */
    public static void checkFits(HeapTuple tuple) {
        int size = Page.maxAlign(tuple.length());
        if (size > Page.MAX_TUPLE_SIZE) {
            throw new TuplockException(
                    SqlState.PROGRAM_LIMIT_EXCEEDED,
                    "row is too big: size " + size + ", maximum size " + Page.MAX_TUPLE_SIZE);
        }
    }

    private TupleBuilder addVarlena(int column, int length) {
        assert desc.lengths[column] == Attribute.VARLENA : "column " + column + " has a fixed width";
        states[column] = PRESENT;
        values[column] = (long) varlenaEnd << 32 | length;
        varlenaEnd += length;
        return this;
    }

    private void clearOutput(int length) {
        if (out.capacity() < length) {
            out = allocator.apply(BitUtil.findNextPositivePowerOfTwo(length));
        }
        for (int offset = 0; offset < length; offset += Long.BYTES) {
            out.putLong(offset, 0);
        }
    }

    private void writeColumns(int hoff, boolean hasNull) {
        int offset = hoff;
        for (int column = 0; column < desc.columnCount(); column++) {
            if (states[column] != PRESENT) {
                continue;
            }
            if (hasNull) {
                int bitmapByte = TupleHeader.SIZE + (column >> 3);
                out.putByte(bitmapByte, (byte) (out.getByte(bitmapByte) | 1 << (column & 7)));
            }
            offset = dataOffset(offset, column);
            writeColumn(offset, column);
            offset += dataLength(column);
        }
    }

    private void writeColumn(int offset, int column) {
        long value = values[column];
        switch (desc.lengths[column]) {
            case Integer.BYTES -> out.putInt(offset, (int) value);
            case Long.BYTES -> out.putLong(offset, value);
            case Short.BYTES -> out.putShort(offset, (short) value);
            case Byte.BYTES -> out.putByte(offset, (byte) value);
            default -> {
                Varlena.writeHeader(out, offset, (int) value);
                out.putBytes(offset, varlenaData, (int) (value >>> 32), (int) value);
            }
        }
    }

    private int dataOffset(int offset, int column) {
        int length = desc.lengths[column];
        return length == Attribute.VARLENA
                ? Varlena.dataOffset(offset, dataLength(column))
                : BitUtil.align(offset, length);
    }

    private int dataLength(int column) {
        return desc.lengths[column] == Attribute.VARLENA ? (int) values[column] : desc.lengths[column];
    }
}
