package io.tuplock.internal.tuple;

import io.tuplock.model.SqlState;
import io.tuplock.model.TuplockException;
import java.util.List;
import java.util.stream.IntStream;
import org.agrona.BitUtil;

/** The columns of a table, numbered from 0. Immutable. */
public final class TupleDesc {
    public static final int MAX_COLUMNS = 1600;
    static final TupleDesc EMPTY = new TupleDesc(List.of());

    private final List<Attribute> attributes;
    final int[] lengths;
    /** Offsets of the leading fixed-width columns, which hold as long as no earlier column is NULL. */
    final int[] cachedOffsets;
    /** Which of the first eight of those have four bytes, from the low bit. */
    final int cachedInts;

    public TupleDesc(List<Attribute> attributes) {
        if (attributes.size() > MAX_COLUMNS) {
            throw new TuplockException(
                    SqlState.TOO_MANY_COLUMNS, "tables can have at most " + MAX_COLUMNS + " columns");
        }
        this.attributes = List.copyOf(attributes);
        lengths = attributes.stream().mapToInt(Attribute::length).toArray();
        cachedOffsets = new int
                [(int) attributes.stream()
                        .takeWhile(attribute -> attribute.length() != Attribute.VARLENA)
                        .count()];
        for (int column = 0, offset = 0; column < cachedOffsets.length; column++) {
            cachedOffsets[column] = BitUtil.align(offset, lengths[column]);
            offset = cachedOffsets[column] + lengths[column];
        }
        cachedInts = IntStream.range(0, Math.min(Byte.SIZE, cachedOffsets.length))
                .map(column -> lengths[column] == Integer.BYTES ? 1 << column : 0)
                .sum();
    }

    public int columnCount() {
        return lengths.length;
    }

    public Attribute attribute(int column) {
        return attributes.get(column);
    }
}
