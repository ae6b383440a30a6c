package io.tuplock.internal.sql.session;

import io.tuplock.internal.sql.ast.Stmt;
import io.tuplock.internal.sql.ast.TransactionControl;
import io.tuplock.internal.sql.ast.Utility;
import io.tuplock.internal.sql.client.Errors;
import io.tuplock.internal.sql.client.Notice;
import io.tuplock.internal.sql.client.ResultColumn;
import io.tuplock.internal.sql.client.ResultSink;
import io.tuplock.internal.sql.routine.Host;
import io.tuplock.model.SqlState;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A session, as the routines that it runs see it. */
final class RoutineHost implements Host {
    private final LocalSession session;

    RoutineHost(LocalSession session) {
        this.session = session;
    }

    @Override
    public long runUtility(Stmt statement, ResultSink rows) {
        if (statement instanceof TransactionControl.SetConstraints set) {
            session.runner.setConstraints(set.deferred());
            return 0;
        } else if (statement instanceof Utility.Maintain maintain && maintain.vacuum()) {
            throw Errors.error(SqlState.ACTIVE_SQL_TRANSACTION, "VACUUM cannot be executed from a function");
        } else if (statement instanceof TransactionControl
                || statement instanceof Utility.CopyIn
                || statement instanceof Utility.CopyOut) {
            String what = statement instanceof TransactionControl ? "this transaction command" : "COPY";
            throw Errors.error(SqlState.FEATURE_NOT_SUPPORTED, "%s is not supported in a routine", what);
        }
        ResultSink client = session.dispatcher.sink();
        boolean shared = session.transactions.shared;
        session.transactions.shared = true;
        try {
            return session.dispatcher.runUtility(statement, new ResultSink() {
                @Override
                public void columns(List<ResultColumn> columns) {
                    rows.columns(columns);
                }

                @Override
                public void row(@Nullable Object[] values) {
                    rows.row(values);
                }

                @Override
                public void notice(Notice notice) {
                    client.notice(notice);
                }
            });
        } finally {
            session.transactions.shared = shared;
            session.backend().heap().transaction().incrementCommandCounter();
        }
    }

    @Override
    public boolean isAlone() {
        return !session.transactions.inBlock();
    }

    @Override
    public void endTransaction(boolean commit) {
        if (commit) {
            session.runner.beforeCommit();
            session.backend().block().commit();
        } else {
            session.backend().block().rollback();
        }
        session.transactions.beginIfIdle();
    }
}
