package io.tuplock.internal.scenario;

import io.tuplock.internal.sql.client.ResultSink;
import io.tuplock.internal.sql.client.SqlSession;

/** What a client does on its connection between sending a query and having the answer. */
@FunctionalInterface
public interface Exchange {
    void run(SqlSession session, ResultSink sink);

    static Exchange simple(String sql) {
        return (session, sink) -> session.query(sql, sink);
    }
}
