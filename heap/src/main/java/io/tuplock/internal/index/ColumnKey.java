package io.tuplock.internal.index;

import io.tuplock.internal.tuple.HeapTuple;

/** A key of plain columns, whose values are equal when their stored bytes are. */
public final class ColumnKey implements IndexKey {
    private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

    private final int[] columns;

    public ColumnKey(int... columns) {
        this.columns = columns.clone();
    }

    @Override
    public boolean hasNull(HeapTuple tuple) {
        for (int column : columns) {
            if (tuple.isNull(column)) {
                return true;
            }
        }
        return false;
    }

    @Override
    public int hash(HeapTuple tuple) {
        long hash = 0;
        for (int column : columns) {
            hash = hash * GOLDEN_RATIO + (tuple.isVarlena(column) ? hashBytes(tuple, column) : tuple.getFixed(column));
        }
        return (int) (hash + (hash >> 32) * GOLDEN_RATIO);
    }

    @Override
    public boolean equal(HeapTuple a, HeapTuple b) {
        return a.sameBytes(b, columns);
    }

    @Override
    public int[] columns() {
        return columns.clone();
    }

    private static long hashBytes(HeapTuple tuple, int column) {
        long hash = 0;
        for (int at = tuple.dataOffset(column), end = at + tuple.dataLength(column); at < end; at++) {
            hash = hash * GOLDEN_RATIO + tuple.buffer().getByte(at);
        }
        return hash;
    }
}
