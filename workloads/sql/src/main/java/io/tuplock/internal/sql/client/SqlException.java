package io.tuplock.internal.sql.client;

import io.tuplock.model.TuplockException;

/** An error that points into the statement's text. */
public final class SqlException extends TuplockException {
    private static final long serialVersionUID = 1;

    private final int position;

    public SqlException(String sqlState, String message, int position) {
        super(sqlState, message);
        this.position = position;
    }

    /** The place in the text that was sent, in code points from 1, as ErrorResponse gives it. */
    public int position() {
        return position;
    }
}
