package io.tuplock.internal.pgbench;

import io.tuplock.internal.sql.client.PreparedSql;
import io.tuplock.internal.sql.client.ResultSink;
import io.tuplock.internal.sql.client.SqlPortal;
import io.tuplock.internal.sql.client.SqlSession;
import io.tuplock.internal.sql.client.TransactionStatus;
import org.jspecify.annotations.Nullable;

/**
 * The portal to which libpq binds every statement under the extended protocol. In a transaction block it stays until the
 * next Bind, and with it the snapshot of a statement that returns rows, which holds back pruning while the client is idle.
 */
final class UnnamedPortal {
    private final SqlSession session;
    private @Nullable SqlPortal open;

    UnnamedPortal(SqlSession session) {
        this.session = session;
    }

    SqlSession session() {
        return session;
    }

    void execute(PreparedSql statement, @Nullable Object[] values, ResultSink sink) {
        if (open != null) {
            open.close();
            open = null;
        }
        if (statement.columns().isEmpty() || session.status() != TransactionStatus.IN_BLOCK) {
            session.execute(statement, values, sink);
        } else {
            open = session.bind(statement, values);
            sink.columns(statement.columns().orElseThrow());
            open.execute(0, sink);
        }
    }
}
