package io.tuplock.internal.sql.client;

import io.tuplock.internal.backend.Backend;
import io.tuplock.internal.sql.type.SqlType;
import io.tuplock.model.TuplockException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One connection. Only {@link #cancel} and {@link #pid} may be called by other backends.
 *
 * <p>Every error is a {@link TuplockException}, with a position if it has one. By the time one is
 * thrown the innermost (sub)transaction has ended and released its locks.
 */
public interface SqlSession extends AutoCloseable {
    int pid();

    /** Lets the caller pick among a statement's plans from now on. Otherwise the likeliest runs. */
    void choosePlans(PlanChooser chooser);

    /** The engine's side of the session, for its counters and its state. */
    Backend backend();

    /**
     * Runs a simple Query. Its statements share one implicit transaction unless they say otherwise, and the first error
     * skips the rest. A text without a statement tells the sink nothing.
     */
    void query(String sql, ResultSink sink);

    /**
     * Parse: analyses at most one statement. The result belongs to this session, and follows later DDL by itself.
     *
     * @param declaredTypes the types of $1, $2, ...; those that are null or missing are inferred
     */
    PreparedSql prepare(String sql, List<@Nullable SqlType> declaredTypes);

    default PreparedSql prepare(String sql) {
        return prepare(sql, List.of());
    }

    /**
     * Bind and Execute. Outside a transaction block, the work stays uncommitted until {@link #sync}.
     *
     * @param values one for each of {@link PreparedSql#parameterTypes}, as that type represents it; the caller may
     *     reuse the array afterwards
     */
    void execute(PreparedSql statement, @Nullable Object[] values, ResultSink sink);

    /** The start of Bind, before its values are read. A failed transaction takes only what ends its failure. */
    void beginBind(PreparedSql statement);

    /** The rest of Bind. The portal keeps the array. */
    SqlPortal bind(PreparedSql statement, @Nullable Object[] values);

    /** Describe: fails if the statement's rows cannot be had now. */
    void describe(PreparedSql statement);

    /** Sync: commits the implicit transaction, if there is one. Deferred constraints can make it fail. */
    void sync();

    /** Ends the innermost (sub)transaction as an error would, for one that the driver found, such as a bad message. */
    void fail();

    TransactionStatus status();

    /** What SHOW gives. */
    String setting(String name);

    /** Changes whenever a setting may have. */
    int settingsVersion();

    /** Gives a setting the value that it starts from and that RESET returns to, as a start-up option does. */
    void configure(String name, String value);

    /** Asks the running statement, or else the next, to end with 57014. */
    void cancel();

    /** Drops a cancel that came while the session was idle. Call it as a request arrives. */
    void forgetCancel();

    /** Rolls back, and releases every lock. */
    @Override
    void close();
}
