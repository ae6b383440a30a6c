package io.tuplock.internal.crosscheck;

import io.tuplock.internal.tester.Reply;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import org.postgresql.PGConnection;
import org.postgresql.util.PSQLException;
import org.postgresql.util.PSQLWarning;
import org.postgresql.util.ServerErrorMessage;

/** A JDBC connection whose queries run in the background, as libpq's can. */
final class PostgresSession {
    private final Connection connection;
    private final Executor executor;
    private final int pid;
    private String sql = "";
    private CompletableFuture<List<Reply>> query = CompletableFuture.completedFuture(List.of());

    PostgresSession(Connection connection, Executor executor) throws SQLException {
        this.connection = connection;
        this.executor = executor;
        this.pid = connection.unwrap(PGConnection.class).getBackendPID();
    }

    int pid() {
        return pid;
    }

    /** The last query sent. */
    String sql() {
        return sql;
    }

    CompletableFuture<?> completion() {
        return query;
    }

    boolean isRunning() {
        return !query.isDone();
    }

    void send(String text) {
        sql = text;
        query = CompletableFuture.supplyAsync(() -> run(text), executor);
    }

    List<Reply> takeReplies() throws SQLException {
        if (isRunning()) {
            return List.of();
        }
        try {
            List<Reply> replies = query.join();
            query = CompletableFuture.completedFuture(List.of());
            return replies;
        } catch (CompletionException e) {
            throw e.getCause() instanceof SQLException lost ? lost : new SQLException(e);
        }
    }

    void cancel() throws SQLException {
        connection.unwrap(PGConnection.class).cancelQuery();
    }

    void close() throws SQLException {
        connection.abort(Runnable::run);
    }

    /** JDBC puts notices first, and drops the results before an error. Generated schedules do not depend on either. */
    private List<Reply> run(String text) {
        List<Reply> replies = new ArrayList<>();
        try (Statement statement = connection.createStatement()) {
            statement.setEscapeProcessing(false);
            boolean hasRows = statement.execute(text);
            for (SQLWarning warning = statement.getWarnings(); warning != null; warning = warning.getNextWarning()) {
                ServerErrorMessage notice = Objects.requireNonNull(((PSQLWarning) warning).getServerErrorMessage());
                replies.add(new Reply.Notice(notice.getSeverity() + ":  " + notice.getMessage()));
            }
            for (; hasRows || statement.getUpdateCount() >= 0; hasRows = statement.getMoreResults()) {
                replies.add(hasRows ? rows(statement.getResultSet()) : new Reply.Done());
            }
        } catch (SQLException e) {
            ServerErrorMessage error = e instanceof PSQLException psql ? psql.getServerErrorMessage() : null;
            if (error == null || "FATAL".equals(error.getSeverity())) {
                throw new CompletionException(e);
            }
            replies.add(
                    new Reply.Failure(e.getSQLState(), String.valueOf(error.getMessage()), error.getPosition(), ""));
        }
        return replies;
    }

    private static Reply rows(ResultSet result) throws SQLException {
        List<String> columns = new ArrayList<>();
        for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
            columns.add(result.getMetaData().getColumnLabel(i));
        }
        List<List<String>> rows = new ArrayList<>();
        while (result.next()) {
            List<String> cells = new ArrayList<>();
            for (int i = 1; i <= columns.size(); i++) {
                cells.add(Objects.requireNonNullElse(result.getString(i), ""));
            }
            rows.add(cells);
        }
        return new Reply.Rows(columns, rows);
    }
}
