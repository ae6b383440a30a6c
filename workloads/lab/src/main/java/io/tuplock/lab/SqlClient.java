package io.tuplock.lab;

import org.jspecify.annotations.Nullable;

/**
 * Sends SQL in one session. Outside BEGIN each call is a transaction of its own. An error is a {@link
 * io.tuplock.model.TuplockException} with PostgreSQL's SQLSTATE, and aborts the innermost (sub)transaction.
 *
 * <p>Call it, but do not implement it: a later release may add methods.
 */
public interface SqlClient {
    /**
     * Runs SQL. Without arguments the text may hold several statements, and the result is that of the last.
     *
     * @param args the values of {@code $1}, {@code $2} and so on, in the classes that a {@link QueryResult} has. As in
     *     libpq, the statement decides their types, and a String is read as the text of any type
     * @throws IllegalArgumentException if an argument is of another class
     */
    QueryResult execute(String sql, @Nullable Object... args);

    /** Parses and plans one statement, which this session can then run many times. */
    SqlStatement prepare(String sql);
}
