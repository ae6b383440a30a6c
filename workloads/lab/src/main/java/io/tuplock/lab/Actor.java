package io.tuplock.lab;

import io.tuplock.Column;
import io.tuplock.Session;
import io.tuplock.Statement;
import io.tuplock.internal.access.Internals;
import io.tuplock.internal.backend.Backend;
import io.tuplock.internal.sql.client.Command;
import io.tuplock.model.Counters;
import io.tuplock.model.Isolation;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One named session of a {@link Story}. As on a connection, it makes one call at a time: to make another while the last
 * still waits throws {@link AssertionError}.
 */
public final class Actor {
    final Story story;
    final Backend backend;

    /** Writes in its column. */
    final Consumer<String> voice;

    private final SqlConnection connection;
    private @Nullable Call last;

    Actor(Story story, SqlConnection connection, Consumer<String> voice) {
        this.story = story;
        this.connection = connection;
        this.backend = Internals.backend(connection.session);
        this.voice = voice;
    }

    public String name() {
        return connection.name();
    }

    /** Sends SQL as {@link SqlClient#execute} does, and returns when it has ended or is queued for a lock. */
    public Call runs(String sql, @Nullable Object... args) {
        return start(Queries.show(sql, args), () -> connection.execute(sql, args));
    }

    /** The same, for a statement on a table of {@link Story#database}. Only a select has rows. */
    public Call runs(Statement statement, @Nullable Object... args) {
        return start(Queries.show(statement, args), () -> execute(connection.session, statement, Queries.given(args)));
    }

    /** Begins a READ COMMITTED transaction. */
    public Actor begins() {
        return runsToItsEnd("BEGIN", "BEGIN");
    }

    public Actor begins(Isolation isolation) {
        return runsToItsEnd("BEGIN ISOLATION LEVEL " + isolation.name().replace('_', ' '), "BEGIN");
    }

    /** Commits, which must succeed, and lets those who waited go on. For one that may not, run {@code COMMIT}. */
    public Actor commits() {
        return runsToItsEnd("COMMIT", "COMMIT");
    }

    /** Rolls back, and lets those who waited go on. */
    public Actor rollsBack() {
        return runsToItsEnd("ROLLBACK", "ROLLBACK");
    }

    /** This session's counts so far. */
    public Counters counters() {
        return connection.counters();
    }

    @Override
    public String toString() {
        return name();
    }

    private Actor runsToItsEnd(String sql, String tag) {
        Call call = runs(sql);
        QueryResult result = call.result();
        if (!result.tag().equals(tag)) {
            throw story.failure(call + ", since the transaction had failed");
        } else if (!result.notices().isEmpty()) {
            throw story.failure(call + ", but with " + String.join(" and ", result.notices()));
        }
        return this;
    }

    private Call start(String text, Supplier<QueryResult> body) {
        story.checkOpen();
        if (last != null && !last.isDone()) {
            throw story.failure(last + ", so " + this + " cannot run " + text);
        }
        Call call = new Call(this, text);
        last = call;
        call.start(body);
        return call;
    }

    private static QueryResult execute(Session session, Statement statement, @Nullable Object[] args) {
        Command command = Command.valueOf(statement.command());
        if (command != Command.SELECT) {
            long count = session.execute(statement, args);
            return new QueryResult(command.tag(count), count, List.of(), List.of(), List.of());
        }
        List<List<@Nullable Object>> rows = session.rows(statement, args);
        List<String> columns =
                statement.table().columns().stream().map(Column::name).toList();
        return new QueryResult(command.tag(rows.size()), rows.size(), columns, rows, List.of());
    }
}
