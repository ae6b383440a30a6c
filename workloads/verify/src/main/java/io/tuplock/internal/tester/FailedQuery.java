package io.tuplock.internal.tester;

import io.tuplock.internal.spec.SpecSource;
import io.tuplock.model.SqlState;

/** A query that raised an error. {@code what} is its step or block, such as "step a" or "setup". */
public record FailedQuery(String what, String sql, Reply.Failure error) {
    private static final String SYNTAX_ERROR = "42601";

    /** Whether tuplock could not run it at all, which isolationtester's output would show like any other error. */
    boolean wasRefused() {
        return error.sqlState().equals(SqlState.FEATURE_NOT_SUPPORTED)
                || error.sqlState().equals(SYNTAX_ERROR);
    }

    /** As isolationtester reports a block that failed. */
    String report() {
        return what + " failed: ERROR:  " + error.message() + "\n" + error.more();
    }

    /** One line, with the place in the file and the SQLSTATE. */
    String describe(SpecSource source) {
        boolean invisible =
                error.sqlState().equals(SYNTAX_ERROR) && error.message().contains("\u00A0");
        return source.placeIn(sql, error.position()) + ": " + what + " failed: " + error.message() + " (SQLSTATE "
                + error.sqlState() + ")" + (invisible ? "; it holds a no-break space: type an ordinary one" : "");
    }
}
