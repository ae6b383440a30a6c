package io.tuplock.internal.tester;

import java.util.List;

/** A message from the server. */
public sealed interface Reply {
    /** A statement ended, and returns no rows. */
    record Done() implements Reply {}

    /** A result set begins. Only its place among the notices matters. */
    record RowDescription() implements Reply {}

    /** A statement ended with a result set. NULL is an empty cell. */
    record Rows(List<String> columns, List<List<String>> rows) implements Reply {}

    /** A notice or warning, as libpq words it: severity, colon, two spaces, text. */
    record Notice(String text) implements Reply {}

    /**
     * The error that ended a query.
     *
     * @param position in the query's characters, from 1; or 0
     * @param more the DETAIL, HINT and CONTEXT lines, each with its newline
     */
    record Failure(String sqlState, String message, int position, String more) implements Reply {}
}
