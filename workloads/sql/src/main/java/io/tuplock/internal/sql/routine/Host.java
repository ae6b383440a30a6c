package io.tuplock.internal.sql.routine;

import io.tuplock.internal.sql.ast.Stmt;
import io.tuplock.internal.sql.client.ResultSink;

/** What a routine needs of its session, beyond running queries. */
public interface Host {
    /** Runs a statement that is no query inside the one that is running, and returns its count of rows. */
    long runUtility(Stmt statement, ResultSink sink);

    /** Whether the client's statement is all that its transaction holds. */
    boolean isAlone();

    /** Ends the transaction and begins the next. */
    void endTransaction(boolean commit);
}
