package io.tuplock;

import io.tuplock.internal.backend.Backend;
import io.tuplock.internal.backend.TransactionBlock.State;
import io.tuplock.internal.lmgr.LockKind;
import io.tuplock.internal.lmgr.Locker;
import io.tuplock.internal.table.Vacuum;
import io.tuplock.model.Counters;
import io.tuplock.model.Isolation;
import io.tuplock.model.LockMode;
import io.tuplock.model.Row;
import io.tuplock.model.SqlState;
import io.tuplock.model.TuplockException;
import io.tuplock.model.WaitPolicy;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One connection to a {@link Database}. Outside {@link #begin} each statement is a READ COMMITTED transaction of its own.
 *
 * <p>It serves one thread at a time, not always the same one. A call that overlaps another, or comes after {@link
 * #close}, throws {@link IllegalStateException}. Any thread may call {@link #cancel}, {@link #isWaiting}, {@link
 * #counters} and {@link #close}.
 *
 * <p>Errors are {@link TuplockException}s. As in PostgreSQL, one aborts the innermost (sub)transaction at once, and
 * statements then fail with 25P02 until a rollback. With no arguments, or through the unboxed forms, a statement
 * allocates nothing but the recheck slot, if it makes one.
 *
 * <p>Another database's table or statement throws {@link IllegalArgumentException}, and so does a timeout that is
 * negative or over {@link Integer#MAX_VALUE} milliseconds.
 */
public final class Session implements AutoCloseable {
    private static final int BIGINT_KEY = 1;

    final Backend backend;

    private final Database database;
    private final SessionGate gate;
    private final StatementRunner runner;

    Session(Database database, Backend backend) {
        this.database = database;
        this.backend = backend;
        this.gate = new SessionGate(backend, () -> database.closed(this));
        this.runner = new StatementRunner(backend);
    }

    /** What {@link Database#waits} calls it. */
    public String name() {
        return backend.proc().name();
    }

    /** Begins a READ COMMITTED transaction. */
    public void begin() {
        begin(Isolation.READ_COMMITTED);
    }

    /** Raises 25001, and leaves it as it is, if a transaction is open. */
    public void begin(Isolation isolation) {
        Objects.requireNonNull(isolation);
        gate.enter();
        try {
            backend.block().begin(isolation);
        } finally {
            gate.exit();
        }
    }

    /** Ends the transaction, if there is one. If it had failed, it is rolled back and this raises 25P02. */
    public void commit() {
        gate.enter();
        try {
            if (!backend.block().commit()) {
                throw new TuplockException(
                        SqlState.IN_FAILED_SQL_TRANSACTION, "the transaction had failed, so it was rolled back");
            }
            backend.betweenTransactions();
        } finally {
            gate.exit();
        }
    }

    /** Undoes the transaction, failed or not, if there is one. */
    public void rollback() {
        gate.enter();
        try {
            backend.block().rollback();
        } finally {
            gate.exit();
        }
    }

    /** Begins a subtransaction. Raises 25P01 outside a transaction. */
    public void savepoint(String name) {
        control(() -> backend.block().savepoint(Objects.requireNonNull(name)));
    }

    /**
     * Undoes what was done since the savepoint, which stays. This also recovers from an error since then. Raises 3B001 if
     * there is no such savepoint.
     */
    public void rollbackTo(String savepoint) {
        control(() -> backend.block().rollbackToSavepoint(savepoint));
    }

    /** Forgets a savepoint and later ones, and keeps what was done since. Raises 3B001 if there is none. */
    public void release(String savepoint) {
        control(() -> backend.block().releaseSavepoint(savepoint));
    }

    /**
     * Runs a statement, waiting for any locks, and returns how many rows it selected, inserted, updated or deleted.
     *
     * @throws TuplockException such as 40P01 for a deadlock, or 40001 for a conflict at REPEATABLE READ
     * @throws IllegalArgumentException if the statement is another database's, or its arguments do not fit
     */
    public long execute(Statement statement) {
        return run(statement, null, 0, 0, 0, 0, null);
    }

    /** As {@code execute}, with an integer argument that is not boxed, so that nothing is allocated. */
    public long executeUnboxed(Statement statement, long arg0) {
        return run(statement, null, 1, arg0, 0, 0, null);
    }

    /** As {@code execute}, with two integers that are not boxed. */
    public long executeUnboxed(Statement statement, long arg0, long arg1) {
        return run(statement, null, 2, arg0, arg1, 0, null);
    }

    /** As {@code execute}, with three integers that are not boxed. */
    public long executeUnboxed(Statement statement, long arg0, long arg1, long arg2) {
        return run(statement, null, 3, arg0, arg1, arg2, null);
    }

    /** Runs a statement whose arguments are Integers, Longs, Strings and nulls. */
    public long execute(Statement statement, @Nullable Object... args) {
        return run(statement, null, 0, 0, 0, 0, Objects.requireNonNull(args));
    }

    /** Runs a statement and shows {@code results} each row. For a change those are the rows of RETURNING *. */
    public long query(Statement statement, Consumer<Row> results) {
        return run(statement, results, 0, 0, 0, 0, null);
    }

    /** As {@code query}, with an integer argument that is not boxed, so that nothing is allocated. */
    public long queryUnboxed(Statement statement, Consumer<Row> results, long arg0) {
        return run(statement, results, 1, arg0, 0, 0, null);
    }

    /** As {@code query}, with two integers that are not boxed. */
    public long queryUnboxed(Statement statement, Consumer<Row> results, long arg0, long arg1) {
        return run(statement, results, 2, arg0, arg1, 0, null);
    }

    /** As {@code query}, with three integers that are not boxed. */
    public long queryUnboxed(Statement statement, Consumer<Row> results, long arg0, long arg1, long arg2) {
        return run(statement, results, 3, arg0, arg1, arg2, null);
    }

    /** As {@link #query(Statement, Consumer)}, with arguments that are Integers, Longs, Strings and nulls. */
    public long query(Statement statement, Consumer<Row> results, @Nullable Object... args) {
        return run(statement, results, 0, 0, 0, 0, Objects.requireNonNull(args));
    }

    /** As {@code query}, with the rows copied into lists. */
    public List<List<@Nullable Object>> rows(Statement statement, @Nullable Object... args) {
        List<List<@Nullable Object>> rows = new ArrayList<>();
        query(statement, row -> rows.add(TupleRow.valuesOf(row)), args);
        return rows;
    }

    /**
     * LOCK TABLE. It raises 25P01 outside a transaction, where it would be useless, and 55P03 if NOWAIT would wait.
     *
     * @throws IllegalArgumentException if the policy is SKIP_LOCKED
     */
    public void lockTable(Table table, LockMode mode, WaitPolicy policy) {
        if (policy == WaitPolicy.SKIP_LOCKED) {
            throw new IllegalArgumentException("a table lock takes WAIT or NOWAIT, not SKIP_LOCKED");
        }
        utility(autocommit -> {
            if (autocommit) {
                throw new TuplockException(
                        SqlState.NO_ACTIVE_SQL_TRANSACTION, "LOCK TABLE can only be used in transaction blocks");
            }
            if (!backend.lockTable(database.own(table).id(), mode, policy == WaitPolicy.WAIT)) {
                throw new TuplockException(
                        SqlState.LOCK_NOT_AVAILABLE, "could not obtain lock on relation \"" + table.name() + "\"");
            }
        });
    }

    /** pg_advisory_lock: counted, and held until it is unlocked as often or the session closes. */
    public void advisoryLock(long key) {
        utility(autocommit ->
                backend.locker().acquire(LockKind.ADVISORY, BIGINT_KEY, key, LockMode.EXCLUSIVE, Locker.SESSION, true));
    }

    /** pg_advisory_unlock: returns false if this session does not hold the lock. */
    public boolean advisoryUnlock(long key) {
        return exclusively(
                () -> backend.locker().releaseSessionLock(LockKind.ADVISORY, BIGINT_KEY, key, LockMode.EXCLUSIVE));
    }

    /** VACUUM. It raises 25001 inside a transaction. Nothing vacuums a table unless somebody calls this. */
    public void vacuum(Table table) {
        utility(autocommit -> {
            if (!autocommit) {
                throw new TuplockException(
                        SqlState.ACTIVE_SQL_TRANSACTION, "VACUUM cannot run inside a transaction block");
            }
            backend.lockTable(database.own(table).id(), LockMode.SHARE_UPDATE_EXCLUSIVE, true);
            backend.vacuum(table.relation, table.relation.id(), Vacuum.Options.DEFAULT);
        });
    }

    /** How long a waiter sleeps before it checks, once, for a deadlock. The default is one second. */
    public void setDeadlockTimeout(Duration timeout) {
        long nanos = nanosOf(timeout);
        control(() -> backend.timeouts().deadlockNanos = nanos);
    }

    /** How long one sleep for a lock may last before 55P03. Zero, the default, means for ever. */
    public void setLockTimeout(Duration timeout) {
        long nanos = nanosOf(timeout);
        control(() -> backend.timeouts().lockNanos = nanos);
    }

    /** How long a statement may last before 57014. Zero, the default, means for ever. */
    public void setStatementTimeout(Duration timeout) {
        long nanos = nanosOf(timeout);
        control(() -> backend.timeouts().statementNanos = nanos);
    }

    /** Whether a commit waits for its own record to be flushed, as it does by default. Like synchronous_commit. */
    public void setSynchronousCommit(boolean on) {
        control(() -> backend.block().setSynchronousCommit(on));
    }

    /** Makes the running statement, if any, fail with 57014. Interrupting a thread that waits does the same. */
    public void cancel() {
        backend.cancel();
    }

    /** Whether the session is queued for a lock. */
    public boolean isWaiting() {
        return backend.locker().isWaiting();
    }

    /** This session's counts so far. They are exact between its calls. */
    public Counters counters() {
        return backend.counters();
    }

    /** Rolls back and releases every lock. A statement that is running on another thread ends with 57P01. */
    @Override
    public void close() {
        gate.close();
    }

    @Override
    public String toString() {
        return name();
    }

    /** Runs an action as one call of this session. */
    <T> T exclusively(Supplier<T> action) {
        gate.enter();
        try {
            return action.get();
        } finally {
            gate.exit();
        }
    }

    /** A statement that is not on the hot path. */
    @FunctionalInterface
    private interface Utility {
        void run(boolean autocommit);
    }

    private void utility(Utility body) {
        boolean autocommit = enterStatement();
        try {
            backend.heap().interrupts().forgetCancel();
            backend.startStatement();
            body.run(autocommit);
            endStatement(autocommit);
        } catch (Throwable e) {
            backend.fail(e);
            throw e;
        } finally {
            exitStatement(autocommit);
        }
    }

    private long run(
            Statement statement,
            @Nullable Consumer<Row> results,
            int count,
            long arg0,
            long arg1,
            long arg2,
            @Nullable Object @Nullable [] boxed) {
        database.own(statement.table);
        boolean autocommit = enterStatement();
        try {
            backend.heap().interrupts().forgetCancel();
            backend.startStatement();
            runner.args.bind(count, arg0, arg1, arg2, boxed);
            long rows = runner.run(statement, results);
            endStatement(autocommit);
            return rows;
        } catch (Throwable e) {
            backend.fail(e);
            throw e;
        } finally {
            exitStatement(autocommit);
        }
    }

    private boolean enterStatement() {
        gate.enter();
        runner.lease.take();
        boolean autocommit = backend.block().state() == State.IDLE;
        if (autocommit) {
            backend.block().begin(Isolation.READ_COMMITTED);
        }
        return autocommit;
    }

    private void endStatement(boolean autocommit) {
        backend.heap().interrupts().check(); // The last row's lambda may have outlasted a timeout, or a close.
        backend.endStatement();
        if (autocommit) {
            backend.block().commit();
        }
    }

    private void exitStatement(boolean autocommit) {
        if (autocommit) {
            backend.block().rollback();
            backend.betweenTransactions();
        }
        runner.lease.giveUp();
        gate.exit();
    }

    private void control(Runnable command) {
        gate.enter();
        try {
            command.run();
        } catch (TuplockException e) {
            backend.fail(e);
            throw e;
        } finally {
            gate.exit();
        }
    }

    /** PostgreSQL's timeouts have the same limit, of about 24 days. */
    private static long nanosOf(Duration timeout) {
        if (timeout.isNegative() || timeout.compareTo(Duration.ofMillis(Integer.MAX_VALUE)) > 0) {
            throw new IllegalArgumentException(
                    "a timeout must be from 0 to " + Integer.MAX_VALUE + " ms, not " + timeout);
        }
        return timeout.toNanos();
    }
}
