package io.tuplock.internal.sql.type;

import io.tuplock.model.TuplockException;
import org.jspecify.annotations.Nullable;

/** A value of a row type. It carries its type, because that of a {@code record} is known only once there is a value. */
@SuppressWarnings("ArrayRecordComponent") // Compared through its type, and never changed.
public record RowValue(SqlType type, @Nullable Object[] fields) {
    /** A copy with one field replaced. */
    public RowValue with(int field, @Nullable Object value) {
        @Nullable Object[] changed = fields.clone();
        changed[field] = value;
        return new RowValue(type, changed);
    }

    /** The number of a field. */
    public static int fieldNumber(SqlType type, String name) {
        int number = type.fieldNames().indexOf(name);
        if (number < 0) {
            throw new TuplockException(
                    "42703",
                    type.is(SqlType.RECORD)
                            ? "could not identify column \"" + name + "\" in record data type"
                            : "column \"" + name + "\" not found in data type " + type.displayName());
        }
        return number;
    }
}
