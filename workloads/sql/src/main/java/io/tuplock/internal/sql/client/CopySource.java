package io.tuplock.internal.sql.client;

import org.jspecify.annotations.Nullable;

/** The rows of a COPY FROM. */
public interface CopySource {
    /** Fills in the next row, a value for each column of the request; false at the end of the data. */
    boolean next(@Nullable Object[] values);
}
