package io.tuplock.internal.index;

import io.tuplock.internal.tuple.HeapTuple;

/** A key of plain columns that hold signed integers or strings of bytes, ascending and with NULLs last. */
public final class ColumnKey implements IndexKey {
    private final int[] columns;

    public ColumnKey(int... columns) {
        this.columns = columns.clone();
    }

    @Override
    public boolean form(HeapTuple row, IndexTuple key) {
        key.clear();
        for (int column : columns) {
            if (row.isNull(column)) {
                key.addNull(false);
            } else if (row.isVarlena(column)) {
                key.addString(row.buffer(), row.dataOffset(column), row.dataLength(column));
            } else {
                key.addInteger(row.getFixed(column));
            }
        }
        return true;
    }

    @Override
    public int[] columns() {
        return columns.clone();
    }
}
