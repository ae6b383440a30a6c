package io.tuplock.internal.sql.client;

import io.tuplock.model.SqlState;
import io.tuplock.model.TuplockException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Hears what statements produce, on the session's own backend and with no latch held. A statement that returns rows
 * calls {@link #columns}, then {@link #row} for each; every statement that succeeds ends with {@link #complete}.
 */
public interface ResultSink {
    ResultSink DISCARD = new ResultSink() {};

    default void columns(List<ResultColumn> columns) {}

    /** One row, in an array that is reused for the next and may be longer than the list of columns. */
    default void row(@Nullable Object[] values) {}

    default void complete(Command command, long rows) {}

    default void notice(Notice notice) {}

    /** COPY FROM STDIN begins. The session inserts what the returned source gives. */
    default CopySource copyIn(CopyRequest request) {
        throw new TuplockException(SqlState.FEATURE_NOT_SUPPORTED, "COPY FROM STDIN needs a client connection");
    }

    /** COPY TO STDOUT begins, in place of {@link #columns}. Its rows and {@link #complete} follow. */
    default void copyOut(CopyRequest request) {
        throw new TuplockException(SqlState.FEATURE_NOT_SUPPORTED, "COPY TO STDOUT needs a client connection");
    }
}
