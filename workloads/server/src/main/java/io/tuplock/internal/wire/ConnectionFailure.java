package io.tuplock.internal.wire;

import io.tuplock.internal.error.ErrorFields;
import io.tuplock.model.TuplockException;

/** Makes the errors after which the connection cannot go on: FATAL, in PostgreSQL's terms. */
public final class ConnectionFailure {
    public static final String PROTOCOL_VIOLATION = "08P01";

    private ConnectionFailure() {}

    public static TuplockException of(String sqlState, String message) {
        return ErrorFields.asFatal(new TuplockException(sqlState, message));
    }

    static TuplockException lost() {
        return of("08006", "connection lost");
    }
}
