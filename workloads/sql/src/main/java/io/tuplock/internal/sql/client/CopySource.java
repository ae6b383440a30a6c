package io.tuplock.internal.sql.client;

import org.jspecify.annotations.Nullable;

/** The rows of a COPY FROM. */
public interface CopySource {
    /** Stands in a row for the column's default value. */
    Object DEFAULT = new Object();

    /** Fills in the next row, a value for each column of the request; false at the end of the data. */
    boolean next(@Nullable Object[] values);
}
