package io.tuplock.internal.sql.expr;

import io.tuplock.internal.sql.type.Datums;
import io.tuplock.internal.sql.type.SqlType;
import io.tuplock.internal.tuple.HeapTuple;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One column of a row. */
public final class ColumnValue extends Expr {
    private final FromRow row;
    private final int column;

    public ColumnValue(FromRow row, int column, SqlType type) {
        super(type, List.of(row), 0, false);
        this.row = row;
        this.column = column;
    }

    public FromRow row() {
        return row;
    }

    public int column() {
        return column;
    }

    @Override
    public @Nullable Object value() {
        HeapTuple tuple = row.tuple;
        if (tuple == null) {
            return row.values[column];
        }
        int stored = row.origin.columns()[column];
        return tuple.isNull(stored) ? null : Datums.read(type(), tuple, stored);
    }

    @Override
    public long integer() {
        HeapTuple tuple = row.tuple;
        if (tuple == null) {
            return super.integer();
        }
        int stored = row.origin.columns()[column];
        wasNull = tuple.isNull(stored);
        return wasNull ? 0 : tuple.getFixed(stored);
    }
}
