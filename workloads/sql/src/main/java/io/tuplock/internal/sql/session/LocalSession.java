package io.tuplock.internal.sql.session;

import io.tuplock.internal.backend.Backend;
import io.tuplock.internal.sql.ast.Query;
import io.tuplock.internal.sql.ast.Stmt;
import io.tuplock.internal.sql.ast.Utility;
import io.tuplock.internal.sql.catalog.SessionCatalog;
import io.tuplock.internal.sql.catalog.SharedCatalog;
import io.tuplock.internal.sql.client.Command;
import io.tuplock.internal.sql.client.Errors;
import io.tuplock.internal.sql.client.Notice;
import io.tuplock.internal.sql.client.PlanChooser;
import io.tuplock.internal.sql.client.PreparedSql;
import io.tuplock.internal.sql.client.ResultSink;
import io.tuplock.internal.sql.client.SqlPortal;
import io.tuplock.internal.sql.client.SqlSession;
import io.tuplock.internal.sql.client.TransactionStatus;
import io.tuplock.internal.sql.expr.StatementParameters;
import io.tuplock.internal.sql.function.CallContext;
import io.tuplock.internal.sql.function.Functions;
import io.tuplock.internal.sql.plan.Planner;
import io.tuplock.internal.sql.plan.PreparedQuery;
import io.tuplock.internal.sql.routine.RoutineRunner;
import io.tuplock.internal.sql.run.QueryRunner;
import io.tuplock.internal.sql.settings.Settings;
import io.tuplock.internal.sql.type.SqlType;
import io.tuplock.internal.xact.Snapshot;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A session on one backend, as its client and the functions that it calls see it. */
public final class LocalSession implements SqlSession, CallContext {
    private static final @Nullable Object[] NO_VALUES = {};

    final Planner planner;
    final QueryRunner runner;
    final Transactions transactions;
    final StatementDispatcher dispatcher;
    final Portals portals = new Portals();

    private final Backend backend;
    private final Settings settings;
    private final SessionCatalog catalog;
    private final RoutineRunner routines;
    private final Function<String, List<Stmt>> parser;
    private final long clockOrigin;

    /** {@code clockOrigin} is the timestamp at which the backend's clock read 0. */
    public LocalSession(
            Backend backend,
            SharedCatalog shared,
            Functions functions,
            Function<String, List<Stmt>> parser,
            long clockOrigin,
            boolean serializableAsRepeatableRead) {
        this.backend = backend;
        this.parser = parser;
        this.clockOrigin = clockOrigin;
        catalog = new SessionCatalog(shared, backend);
        transactions = new Transactions(this, backend, serializableAsRepeatableRead);
        settings = new Settings(transactions, backend.heap().transaction()::level);
        planner = new Planner(this, functions);
        runner = new QueryRunner(this, planner);
        routines = new RoutineRunner(this, planner, runner, new RoutineHost(this));
        dispatcher = new StatementDispatcher(this);
        backend.block().listen(this::ended);
    }

    @Override
    public void query(String sql, ResultSink sink) {
        dispatcher.sendTo(sink);
        try {
            List<Stmt> statements = parser.apply(sql);
            transactions.shared = statements.size() > 1;
            for (int i = 0; i < statements.size(); i++) {
                Command command = dispatcher.run(statements.get(i), null, false, NO_VALUES);
                if (i == statements.size() - 1) {
                    transactions.endImplicit();
                }
                sink.complete(command, dispatcher.rowCount());
            }
        } catch (RuntimeException e) {
            throw failed(e);
        }
    }

    @Override
    public PreparedSql prepare(String sql, List<@Nullable SqlType> declaredTypes) {
        try {
            List<SqlType> declared = declaredTypes.stream()
                    .map(type -> type == null ? SqlType.UNKNOWN : type)
                    .toList();
            Stmt statement = single(sql);
            if (statement != null && !Transactions.endsFailure(statement)) {
                transactions.beginIfIdle();
                backend.block().requireActive();
            }
            if (!(statement instanceof Query query)) {
                return new Prepared(sql, statement, declared, dispatcher.utilities.describe(statement));
            }
            backend.startStatement();
            dispatcher.beforeAnalysis();
            Prepared prepared =
                    Prepared.of(sql, query, planner.prepare(query, new StatementParameters(declared, true)));
            backend.endStatement();
            return prepared;
        } catch (RuntimeException e) {
            throw failed(e);
        }
    }

    private @Nullable Stmt single(String sql) {
        List<Stmt> statements = parser.apply(sql);
        if (statements.size() > 1) {
            throw Errors.error(Errors.SYNTAX_ERROR, "cannot insert multiple commands into a prepared statement");
        }
        Stmt statement = statements.isEmpty() ? null : statements.get(0);
        if (statement instanceof Utility.Refused refused) {
            throw refused.error();
        }
        return statement;
    }

    @Override
    public void execute(PreparedSql statement, @Nullable Object[] values, ResultSink sink) {
        Prepared prepared = (Prepared) statement;
        if (prepared.statement() == null) {
            return;
        }
        try {
            if (values.length < prepared.parameterTypes().size()) {
                throw Errors.error(
                        Errors.PROTOCOL_VIOLATION,
                        "%s parameters were given, but the statement requires %s",
                        values.length,
                        prepared.parameterTypes().size());
            }
            PreparedQuery plan = prepared.idlePlan();
            if (plan == null && prepared.statement() instanceof Query) {
                try (SqlPortal portal = bind(statement, values)) {
                    portal.execute(0, sink);
                }
            } else {
                execute(prepared.statement(), plan, false, values, sink);
            }
        } catch (RuntimeException e) {
            throw failed(e);
        }
    }

    /** @param locked whether Bind has taken the plan's locks */
    void execute(
            Stmt statement, @Nullable PreparedQuery plan, boolean locked, @Nullable Object[] values, ResultSink sink) {
        dispatcher.sendTo(sink);
        transactions.shared = transactions.executedSinceSync;
        Command command = dispatcher.run(statement, plan, locked, values);
        if (command == Command.DISCARD_ALL || command == Command.VACUUM) {
            transactions.endImplicit();
        }
        transactions.noteExecute();
        sink.complete(command, dispatcher.rowCount());
    }

    @Override
    public void beginBind(PreparedSql statement) {
        Stmt parsed = ((Prepared) statement).statement();
        transactions.beginIfIdle();
        if (parsed == null || !Transactions.endsFailure(parsed)) {
            backend.block().requireActive();
        }
    }

    @Override
    public SqlPortal bind(PreparedSql statement, @Nullable Object[] values) {
        try {
            beginBind(statement);
            LocalPortal portal = new LocalPortal(this, (Prepared) statement, values);
            portals.add(portal);
            return portal;
        } catch (RuntimeException e) {
            throw failed(e);
        }
    }

    @Override
    public void describe(PreparedSql statement) {
        Prepared prepared = (Prepared) statement;
        if (prepared.columns().isEmpty()) {
            return;
        }
        try {
            beginBind(statement);
            PreparedQuery plan = prepared.idlePlan();
            if (prepared.statement() instanceof Query query
                    && (plan == null || !plan.state().isCurrent())) {
                backend.startStatement();
                dispatcher.beforeAnalysis();
                prepared.giveBack(prepared.planAfresh(query, planner));
                backend.endStatement();
            }
        } catch (RuntimeException e) {
            throw failed(e);
        }
    }

    @Override
    public void sync() {
        try {
            transactions.executedSinceSync = false;
            transactions.endImplicit();
        } catch (RuntimeException e) {
            throw failed(e);
        }
    }

    RuntimeException failed(RuntimeException cause) {
        planner.endStatement();
        transactions.fail(cause);
        return cause;
    }

    private void ended(int level, boolean committed) {
        portals.ended(level, committed);
        catalog.ended(level, committed);
        settings.ended(level, committed);
        runner.ended(level, committed);
        transactions.modes.ended(level, committed);
    }

    @Override
    public void fail() {
        transactions.fail(Errors.error(Errors.PROTOCOL_VIOLATION, "the client's message could not be handled"));
    }

    @Override
    public TransactionStatus status() {
        return transactions.status();
    }

    @Override
    public void choosePlans(PlanChooser chooser) {
        planner.choosePlans(chooser);
    }

    @Override
    public int pid() {
        return backend.pid();
    }

    @Override
    public String setting(String name) {
        return settings.get(name);
    }

    @Override
    public int settingsVersion() {
        return settings.version();
    }

    @Override
    public void configure(String name, String value) {
        settings.configure(name, value);
    }

    @Override
    public void cancel() {
        backend.cancel();
    }

    @Override
    public void forgetCancel() {
        backend.heap().interrupts().forgetCancel();
    }

    @Override
    public void close() {
        backend.close();
    }

    @Override
    public Backend backend() {
        return backend;
    }

    @Override
    public Settings settings() {
        return settings;
    }

    @Override
    public SessionCatalog catalog() {
        return catalog;
    }

    @Override
    public Snapshot snapshot() {
        return runner.snapshot();
    }

    @Override
    public void notice(Notice notice) {
        String threshold = settings.get("client_min_messages");
        if (!threshold.equals("error")
                && !(threshold.equals("warning") && notice.severity().equals("NOTICE"))) {
            dispatcher.sink().notice(notice);
        }
    }

    @Override
    public long clock() {
        return clockOrigin + TimeUnit.NANOSECONDS.toMicros(backend.proc().nanoTime());
    }

    @Override
    public long transactionStart() {
        return clockOrigin + TimeUnit.NANOSECONDS.toMicros(transactions.startedAt());
    }

    @Override
    public RoutineRunner routines() {
        return routines;
    }

    @Override
    public void noteNotification() {
        runner.noteNotification();
    }

    @Override
    public void checkWritable(String command) {
        transactions.checkWritable(command);
    }
}
