package io.tuplock.internal.pgbench;

import io.tuplock.internal.io.BadInputException;
import io.tuplock.internal.pgbench.expression.EvaluationException;
import io.tuplock.internal.pgbench.expression.Variables;
import io.tuplock.internal.pgbench.script.SetupFile;
import io.tuplock.internal.pgbench.script.SqlTemplate;
import io.tuplock.internal.sql.client.CollectedResults;
import io.tuplock.internal.sql.client.CollectedResults.Result;
import io.tuplock.internal.sql.client.ResultColumn;
import io.tuplock.internal.sql.client.ResultSink;
import io.tuplock.internal.sql.client.SqlSession;
import io.tuplock.internal.sql.client.TransactionStatus;
import io.tuplock.internal.sql.type.SqlType;
import io.tuplock.internal.workload.CheckFailedException;
import io.tuplock.model.TuplockException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What one would do in psql before and after pgbench: make the tables, and check them. */
record Console(SqlSession session, Variables scope) implements AutoCloseable {
    private static final Pattern SETS_A_MODE = Pattern.compile("(?i)\\s*(begin|start|set)\\b");

    void runAll(List<SqlTemplate> statements) {
        statements.forEach(statement -> send(statement, text -> session.query(text, ResultSink.DISCARD)));
        if (session.status() != TransactionStatus.IDLE) {
            throw statements.get(statements.size() - 1).place().error("the file ends inside a transaction; add COMMIT");
        }
    }

    long countBranches() {
        CollectedResults results = new CollectedResults();
        SqlTemplate count = SetupFile.parse("the scale of a built-in script", Material.COUNT_BRANCHES)
                .get(0);
        send(count, text -> session.query(text, results));
        return Long.parseLong(
                String.valueOf(results.results().get(0).rows().get(0).get(0)));
    }

    /**
     * What tuplock does not support in a statement, as far as that shows without running it. Any other error may come
     * from a variable's stand-in, or from a table that is yet to be made.
     */
    List<BadInputException> refusals(SqlTemplate statement) {
        if (statement.references().stream().anyMatch(each -> !each.quoted() && scope.find(each.name()) == null)) {
            return List.of();
        }
        List<BadInputException> refusals = new ArrayList<>();
        int offset = 0;
        for (String part : statement.substitute(scope).split(" ;", statement.compound() ? -1 : 1)) {
            try {
                session.query("BEGIN", ResultSink.DISCARD);
                if (SETS_A_MODE.matcher(part).lookingAt()) {
                    session.query(part, ResultSink.DISCARD);
                } else {
                    var unused = session.prepare(part);
                }
            } catch (TuplockException e) {
                if (Sender.isRefusal(e)) {
                    refusals.add(located(statement, offset + Math.max(1, Sender.positionOf(e)), e));
                }
            } finally {
                session.query("ROLLBACK", ResultSink.DISCARD);
            }
            offset += part.codePointCount(0, part.length()) + 2;
        }
        return refusals;
    }

    /** An invariant holds if it gives a row, and every boolean in every row is true. Other columns explain a failure. */
    void check(SqlTemplate invariant) {
        CollectedResults results = new CollectedResults();
        send(invariant, text -> session.query(text, results));
        Result result = results.results().get(0);
        List<ResultColumn> columns = result.columns().orElseThrow();
        String failed = "the check \"" + invariant.oneLine() + "\" does not hold after "
                + scope.get(ScriptRun.TRANSACTIONS).text() + " transactions: it gave ";
        if (result.rows().isEmpty()) {
            throw new CheckFailedException(failed + "no row");
        }
        for (List<@Nullable String> row : result.rows()) {
            boolean holds = true;
            List<String> cells = new ArrayList<>();
            for (int i = 0; i < columns.size(); i++) {
                holds &= !isBoolean(columns.get(i)) || "t".equals(row.get(i));
                cells.add(Objects.requireNonNullElse(row.get(i), "NULL"));
            }
            if (!holds) {
                throw new CheckFailedException(failed + String.join(" | ", cells));
            }
        }
    }

    /** Analyses an invariant without running it, and refuses one that is malformed or could never fail. */
    void rehearse(SqlTemplate invariant) {
        send(invariant, text -> {
            if (session.prepare(text).columns().orElse(List.of()).stream().noneMatch(Console::isBoolean)) {
                throw invariant
                        .place()
                        .error("gives no boolean; write a query such as SELECT sum(n) = :transactions FROM t");
            }
            session.sync();
        });
    }

    private static boolean isBoolean(ResultColumn column) {
        return column.type().is(SqlType.BOOL);
    }

    private void send(SqlTemplate statement, Consumer<String> sender) {
        try {
            sender.accept(statement.substitute(scope));
        } catch (EvaluationException e) {
            throw statement.place().error(String.valueOf(e.getMessage()));
        } catch (TuplockException e) {
            throw located(statement, Sender.positionOf(e), e);
        }
    }

    private BadInputException located(SqlTemplate statement, int position, TuplockException error) {
        return Sender.describe(statement.placeOf(position, each -> SqlTemplate.valueOf(each, scope)), "", error);
    }

    @Override
    public void close() {
        session.close();
    }
}
