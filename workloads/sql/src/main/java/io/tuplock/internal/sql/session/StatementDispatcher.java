package io.tuplock.internal.sql.session;

import io.tuplock.internal.backend.Backend;
import io.tuplock.internal.sql.ast.Query;
import io.tuplock.internal.sql.ast.Stmt;
import io.tuplock.internal.sql.ast.TransactionControl;
import io.tuplock.internal.sql.client.Command;
import io.tuplock.internal.sql.client.ResultSink;
import io.tuplock.internal.sql.expr.StatementParameters;
import io.tuplock.internal.sql.plan.Planner;
import io.tuplock.internal.sql.plan.PreparedQuery;
import io.tuplock.internal.sql.run.QueryRunner;
import io.tuplock.internal.xact.Snapshot;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Hands each of a session's statements to what runs it, and knows where its rows go and how many there were. */
final class StatementDispatcher {
    final Utilities utilities;

    private final Backend backend;
    private final Planner planner;
    private final QueryRunner runner;
    private final Transactions transactions;
    private final Predicate<@Nullable Object[]> toSink = this::sendRow;
    private ResultSink sink = ResultSink.DISCARD;
    private long rowCount;

    StatementDispatcher(LocalSession session) {
        backend = session.backend();
        planner = session.planner;
        runner = session.runner;
        transactions = session.transactions;
        utilities = new Utilities(session);
    }

    /** Runs one statement in the open transaction, or in a new one, and leaves its count in {@link #rowCount}. */
    Command run(Stmt statement, @Nullable PreparedQuery planned, boolean locked, @Nullable Object[] values) {
        rowCount = 0;
        transactions.beginIfIdle();
        if (!Transactions.endsFailure(statement)) {
            backend.block().requireActive();
        }
        if (statement instanceof TransactionControl control) {
            return transactions.run(control);
        }
        backend.startStatement();
        backend.heap().interrupts().check();
        Command command;
        if (statement instanceof Query query) {
            beforeAnalysis();
            PreparedQuery prepared = planned != null ? planned : planner.prepare(query, StatementParameters.none());
            if (!locked || !prepared.state().isCurrent()) {
                prepared.lock(values);
            }
            checkWritable(prepared);
            command = runQuery(prepared, backend.snapshot());
        } else {
            command = utilities.run(statement);
        }
        backend.endStatement();
        planner.endStatement();
        // A cancel or termination that came after the statement's last check must not let what follows run and commit.
        backend.heap().interrupts().check();
        return command;
    }

    void beforeAnalysis() {
        transactions.modes.noteQuery();
        runner.beforeAnalysis();
    }

    /** Runs a query whose tables are locked. */
    Command runQuery(PreparedQuery query, Snapshot snapshot) {
        if (query.root().returnsRows()) {
            sink.columns(query.columns());
        }
        stream(query, snapshot);
        return query.root().command();
    }

    void lock(PreparedQuery query, @Nullable Object[] values) {
        query.lock(values);
        checkWritable(query);
    }

    void checkWritable(PreparedQuery query) {
        String write = query.state().write();
        if (write != null) {
            transactions.checkWritable(write);
        }
    }

    /** Runs a query whose columns the sink knows, and sends its rows. */
    void stream(PreparedQuery query, Snapshot snapshot) {
        rowCount = runner.run(query, snapshot, toSink);
    }

    long rowCount() {
        return rowCount;
    }

    void setRowCount(long count) {
        rowCount = count;
    }

    void sendTo(ResultSink client) {
        sink = client;
    }

    ResultSink sink() {
        return sink;
    }

    private boolean sendRow(@Nullable Object[] values) {
        sink.row(values);
        return true;
    }

    /** Runs a routine's statement, whose rows and count are not the client's. */
    long runUtility(Stmt statement, ResultSink rows) {
        ResultSink client = sink;
        long clientsCount = rowCount;
        sink = rows;
        rowCount = 0;
        try {
            utilities.run(statement);
            return Math.max(rowCount, 0);
        } finally {
            sink = client;
            rowCount = clientsCount;
        }
    }
}
