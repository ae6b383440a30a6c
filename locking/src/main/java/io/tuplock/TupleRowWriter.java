package io.tuplock;

import io.tuplock.internal.tuple.Attribute;
import io.tuplock.internal.tuple.TupleBuilder;
import io.tuplock.model.RowWriter;
import io.tuplock.model.SqlState;
import io.tuplock.model.TuplockException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Checks the user's values against their columns, on their way into a {@link TupleBuilder}. */
final class TupleRowWriter implements RowWriter {
    private final Lease lease;
    private @Nullable Table table;
    private @Nullable TupleBuilder builder;

    TupleRowWriter(Lease lease) {
        this.lease = lease;
    }

    TupleRowWriter on(Table table, TupleBuilder builder) {
        this.table = table;
        this.builder = builder;
        return this;
    }

    @Override
    public RowWriter setInt(int column, int value) {
        return setLong(column, value);
    }

    @Override
    public RowWriter setLong(int column, long value) {
        Column target = columnAt(column);
        if (target.type.storedLength == Attribute.VARLENA) {
            throw cannotHold(target, "a number");
        }
        if (target.type == Column.Type.INT4 && value != (int) value) {
            throw new TuplockException(SqlState.NUMERIC_VALUE_OUT_OF_RANGE, "integer out of range");
        }
        builder().setFixed(column, value);
        return this;
    }

    @Override
    public RowWriter setString(int column, String value) {
        Column target = columnAt(column);
        if (target.type.storedLength != Attribute.VARLENA) {
            throw cannotHold(target, "a String");
        }
        builder().setString(column, target.type == Column.Type.CHAR ? fitted(value, target) : value);
        return this;
    }

    @Override
    public RowWriter setNull(int column) {
        columnAt(column);
        builder().setNull(column);
        return this;
    }

    @Override
    public RowWriter set(int column, @Nullable Object value) {
        if (value == null) {
            return setNull(column);
        } else if (value instanceof String text) {
            return setString(column, text);
        } else if (Arguments.isInteger(value)) {
            return setLong(column, ((Number) value).longValue());
        }
        throw cannotHold(columnAt(column), "a " + value.getClass().getSimpleName());
    }

    private Column columnAt(int column) {
        lease.check();
        return Objects.requireNonNull(table).columnAt(column);
    }

    private TupleBuilder builder() {
        return Objects.requireNonNull(builder);
    }

    private static String fitted(String value, Column column) {
        String padded = column.padded(value);
        if (padded.codePointCount(0, padded.length()) > column.width) {
            throw new TuplockException(
                    SqlState.STRING_DATA_RIGHT_TRUNCATION, "value too long for type character(" + column.width + ")");
        }
        return padded;
    }

    private static IllegalArgumentException cannotHold(Column column, String value) {
        return new IllegalArgumentException("column " + column + " cannot hold " + value);
    }
}
