package io.tuplock;

import io.tuplock.internal.tuple.HeapTuple;
import io.tuplock.model.Row;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A stored version as the user sees it, with the checks that {@link HeapTuple} leaves out. */
final class TupleRow implements Row {
    private final Lease lease;
    private @Nullable Table table;
    private HeapTuple tuple = new HeapTuple();

    TupleRow(Lease lease) {
        this.lease = lease;
    }

    static List<@Nullable Object> valuesOf(Row row) {
        List<@Nullable Object> values = new ArrayList<>();
        for (int column = 0; column < row.size(); column++) {
            values.add(row.get(column));
        }
        return Collections.unmodifiableList(values);
    }

    TupleRow of(Table table) {
        this.table = table;
        return this;
    }

    TupleRow on(HeapTuple tuple) {
        // A scan passes the same object for every row, and storing a reference costs a GC barrier.
        if (this.tuple != tuple) {
            this.tuple = tuple;
        }
        return this;
    }

    @Override
    public int size() {
        return table().columns.length;
    }

    @Override
    public boolean isNull(int position) {
        table().columnAt(position);
        return tuple.isNull(position);
    }

    @Override
    public int getInt(int position) {
        lease.check();
        if (tuple.hasIntAtHand(position)) {
            return tuple.intAtHand(position);
        }
        Column column = present(position);
        if (column.type != Column.Type.INT4) {
            throw wrongType(column, "an int");
        }
        return tuple.getInt(position);
    }

    @Override
    public long getLong(int position) {
        Column column = present(position);
        if (tuple.isVarlena(position)) {
            throw wrongType(column, "a long");
        }
        return tuple.getFixed(position);
    }

    @Override
    public String getString(int position) {
        Column column = present(position);
        if (!tuple.isVarlena(position)) {
            throw wrongType(column, "a String");
        }
        return tuple.getString(position);
    }

    @Override
    public @Nullable Object get(int position) {
        if (isNull(position)) {
            return null;
        }
        return switch (table().columnAt(position).type) {
            case INT4 -> Integer.valueOf(tuple.getInt(position));
            case INT8 -> Long.valueOf(tuple.getLong(position));
            case TEXT, CHAR -> tuple.getString(position);
        };
    }

    @Override
    public String toString() {
        return valuesOf(this).toString();
    }

    private Table table() {
        lease.check();
        return Objects.requireNonNull(table);
    }

    private Column present(int position) {
        Column column = table().columnAt(position);
        if (tuple.isNull(position)) {
            throw new IllegalStateException("column " + column.name() + " is NULL");
        }
        return column;
    }

    private static IllegalArgumentException wrongType(Column column, String wanted) {
        return new IllegalArgumentException("column " + column + " cannot be read as " + wanted);
    }
}
