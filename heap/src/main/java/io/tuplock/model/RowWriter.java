package io.tuplock.model;

import org.jspecify.annotations.Nullable;

/**
 * The new row of an insert or an update. A column that is not set is NULL in an insert, and keeps its value in an
 * update. Like a {@link Row}, it may be used only inside the lambda that it was passed to, on that thread.
 * A column or type that does not fit throws {@link IllegalArgumentException}. Only the engine implements it, and later
 * releases may add methods.
 */
public interface RowWriter {
    /** Sets an int4 or an int8. */
    RowWriter setInt(int column, int value);

    /** Sets an int8, or an int4, which raises 22003 if the value does not fit. */
    RowWriter setLong(int column, long value);

    /** Sets a text, or a char(n), which is padded with blanks, and raises 22001 if the value is too long. */
    RowWriter setString(int column, String value);

    /** Sets a column to NULL. If it is NOT NULL, the statement raises 23502. */
    RowWriter setNull(int column);

    /** Sets a column from an Integer, a Long, a String or null. */
    RowWriter set(int column, @Nullable Object value);
}
