package io.tuplock.lab;

import io.tuplock.Database;
import io.tuplock.Session;
import io.tuplock.internal.access.Internals;
import io.tuplock.internal.sql.SqlDatabase;
import io.tuplock.variant.Variant;

/**
 * SQL for a {@link Database}, in this process and on the caller's threads. Thread-safe.
 *
 * <pre>{@code
 * try (SqlEngine engine = SqlEngine.open("combined")) {
 *     SqlConnection sql = engine.connect();
 *     sql.execute("CREATE TABLE t (id int PRIMARY KEY, n int)");
 *     sql.execute("INSERT INTO t VALUES ($1, $2)", 1, 100);
 *     long n = sql.execute("SELECT n FROM t").longValue();
 * }
 * }</pre>
 *
 * <p>SQL sees only the tables that SQL has made, and not those of {@link Database#createTable}.
 */
public final class SqlEngine implements AutoCloseable {
    private final Database database;
    private final SqlDatabase sql;

    SqlEngine(Database database, SqlDatabase sql) {
        this.database = database;
        this.sql = sql;
    }

    /** Opens a database as {@link Database#open(String)} does. */
    public static SqlEngine open(String variant) {
        return of(Database.open(variant));
    }

    public static SqlEngine open(Variant variant) {
        return of(Database.open(variant));
    }

    /** Takes over a database, such as one with a memory limit or a flush latency of its own, and closes it. */
    public static SqlEngine of(Database database) {
        return new SqlEngine(database, new SqlDatabase(Internals.engine(database)));
    }

    /** Opens a session with a name of its own. It lasts until it or the engine is closed. */
    public SqlConnection connect() {
        return attach(database.openSession());
    }

    /** As {@link #connect()}, with the name that {@link Database#waits} will call it by. */
    public SqlConnection connect(String name) {
        return attach(database.openSession(name));
    }

    /** The database, for its counters and waits. */
    public Database database() {
        return database;
    }

    /** As {@link Database#close}. */
    @Override
    public void close() {
        database.close();
    }

    private SqlConnection attach(Session session) {
        return new SqlConnection(session, sql.attach(Internals.backend(session)));
    }
}
