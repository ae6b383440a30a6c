package io.tuplock.internal.wire;

import io.tuplock.model.TuplockException;

/** An error after which the connection cannot go on: FATAL, in PostgreSQL's terms. */
public final class ConnectionFailure extends TuplockException {
    public static final String PROTOCOL_VIOLATION = "08P01";

    private static final long serialVersionUID = 1;

    public ConnectionFailure(String sqlState, String message) {
        super(sqlState, message);
    }

    static ConnectionFailure lost() {
        return new ConnectionFailure("08006", "connection lost");
    }
}
