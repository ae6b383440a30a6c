package io.tuplock.internal.scenario;

import io.tuplock.internal.backend.Backend;
import io.tuplock.internal.explore.EndlessWaitException;
import io.tuplock.internal.explore.ExploreProc;
import io.tuplock.internal.io.BadInputException;
import io.tuplock.internal.judge.Fault;
import io.tuplock.internal.sql.SqlDatabase;
import io.tuplock.internal.sql.ast.Stmt;
import io.tuplock.internal.sql.client.CollectedResults;
import io.tuplock.internal.sql.client.Errors;
import io.tuplock.internal.sql.client.ResultSink;
import io.tuplock.internal.sql.client.SqlSession;
import io.tuplock.internal.sql.client.TransactionStatus;
import io.tuplock.internal.sql.function.Functions;
import io.tuplock.internal.sql.parser.SqlText;
import io.tuplock.internal.table.Relation;
import io.tuplock.model.SqlState;
import io.tuplock.model.TuplockException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/** A user's spec, run through SQL. Its teardown is left out: the tables are looked at as the sessions left them. */
final class SqlWorld implements World {
    /** SQL that tuplock does not know would fail in every schedule, and so pass the search without having run. */
    private static final List<String> UNKNOWN_SQL =
            List.of(SqlState.FEATURE_NOT_SUPPORTED, Errors.SYNTAX_ERROR, Errors.UNDEFINED_FUNCTION);

    // Every run makes a database, and sends it the same few texts.
    private static final Functions FUNCTIONS = new Functions();
    private static final Map<String, List<Stmt>> PARSED = new ConcurrentHashMap<>();

    private final Execution execution;
    private final Scenario scenario;
    private final SqlDatabase database;
    private final SqlSession control;
    private int clients;

    SqlWorld(Execution execution, Scenario scenario) {
        this.execution = execution;
        this.scenario = scenario;
        database = new SqlDatabase(
                execution.engine(),
                scenario.language() != Scenario.Language.SQL,
                FUNCTIONS,
                sql -> PARSED.computeIfAbsent(sql, SqlText::parse));
        database.startClockAt(0);
        control = database.connect(execution.runtime().newProc("control connection"));
        try {
            scenario.spec().setup().forEach(sql -> control.query(sql, ResultSink.DISCARD));
        } catch (TuplockException e) {
            throw new BadInputException(scenario.name() + ": setup failed: " + e.getMessage(), e);
        }
    }

    @Override
    public Client connect(ExploreProc proc) {
        SqlSession session = database.connect(proc);
        int number = ++clients;
        int[] choices = {0};
        session.choosePlans((plans, closeCall) -> execution.choosePlan(number + "." + ++choices[0], plans));
        return new Client() {
            private Optional<CollectedResults> last = Optional.empty();

            @Override
            public Backend backend() {
                return session.backend();
            }

            @Override
            public String run(String block) {
                return run(block, Exchange.simple(block));
            }

            @Override
            public String run(String block, Exchange exchange) {
                CollectedResults results = new CollectedResults();
                String error = query(session, exchange, results);
                last = error.isEmpty() ? Optional.of(results) : Optional.empty();
                return describe(results, error);
            }

            @Override
            public Optional<CollectedResults> results() {
                return last;
            }

            @Override
            public String setUp(String block) {
                String whose = scenario.name() + ": the setup of session " + proc.name();
                CollectedResults results = new CollectedResults();
                try {
                    session.query(block, results);
                } catch (TuplockException e) {
                    throw new BadInputException(whose + " failed: " + e.getMessage(), e);
                } catch (EndlessWaitException e) {
                    throw new BadInputException(whose + " waits for an earlier session: make that a step", e);
                }
                return describe(results, "");
            }

            @Override
            public void close() {
                if (session.status() != TransactionStatus.IDLE) {
                    session.query("ROLLBACK", ResultSink.DISCARD);
                }
                session.backend().locker().releaseSessionLocks();
            }
        };
    }

    @Override
    public String finish() {
        execution.judge().joinAsReader(control.backend());
        StringJoiner tables = new StringJoiner("; ");
        for (Relation table : database.engine().storage().relations()) {
            CollectedResults rows = new CollectedResults();
            control.query("SELECT * FROM \"" + table.name().replace("\"", "\"\"") + '"', rows);
            tables.add(table.name() + " "
                    + rows.results().get(0).rows().stream()
                            .map(Object::toString)
                            .sorted()
                            .collect(Collectors.joining(" ")));
        }
        for (String check : execution.checks()) {
            Invariant.breach(control, check)
                    .ifPresent(gave -> execution.fail(Fault.Kind.CHECK_BROKEN, "\"" + check + "\" gave " + gave));
        }
        return tables.toString();
    }

    @Override
    public Optional<SqlDatabase> sql() {
        return Optional.of(database);
    }

    /** Returns the error, or nothing. */
    private String query(SqlSession session, Exchange exchange, CollectedResults results) {
        String error = "";
        try {
            exchange.run(session, results);
        } catch (TuplockException e) {
            if (UNKNOWN_SQL.contains(e.sqlState())) {
                throw new BadInputException(scenario.name() + ": " + e.getMessage(), e);
            }
            execution.got(new StepError(session.backend().proc().name(), e.sqlState(), String.valueOf(e.getMessage())));
            error = execution.describeExpected(session.backend().proc().name(), e);
        }
        return error;
    }

    private static String describe(CollectedResults results, String error) {
        StringJoiner text = new StringJoiner(" ");
        for (CollectedResults.Result result : results.results()) {
            text.add(result.tag());
            result.rows().forEach(row -> text.add(row.toString()));
        }
        return text.add(error).toString().strip();
    }
}
