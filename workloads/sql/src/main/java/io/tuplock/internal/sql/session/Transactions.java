package io.tuplock.internal.sql.session;

import io.tuplock.internal.backend.Backend;
import io.tuplock.internal.backend.TransactionBlock;
import io.tuplock.internal.backend.TransactionListener;
import io.tuplock.internal.error.ErrorFields;
import io.tuplock.internal.lmgr.Timeouts;
import io.tuplock.internal.sql.ast.Stmt;
import io.tuplock.internal.sql.ast.TransactionControl;
import io.tuplock.internal.sql.client.Command;
import io.tuplock.internal.sql.client.Errors;
import io.tuplock.internal.sql.client.Notice;
import io.tuplock.internal.sql.client.TransactionStatus;
import io.tuplock.internal.sql.settings.Settings;
import io.tuplock.internal.sql.undo.TransactionLog;
import io.tuplock.model.Isolation;
import io.tuplock.model.SqlState;
import io.tuplock.model.TuplockException;
import org.jspecify.annotations.Nullable;

/**
 * Implicit and explicit transactions. Every statement runs in one of the engine's blocks; an implicit one ends with
 * its query text, or at Sync, unless BEGIN has made it explicit.
 */
final class Transactions implements Settings.Listener {
    private static final String READ_WRITE = "off";

    private final Backend backend;
    private final TransactionBlock block;
    private final LocalSession session;
    private final boolean serializableAsRepeatableRead;
    private final TransactionLog<Boolean> readOnlyChanges;

    private String defaultLevel = "read committed";
    private boolean defaultReadOnly;
    private String level = defaultLevel;
    private boolean readOnly;
    private boolean explicit;
    private long startedAt;

    /** Whether the statement that is running shares its query text, or its pipeline, with others. */
    boolean shared;

    /** Whether an Execute has left work for the next Sync to commit. */
    boolean executedSinceSync;

    Transactions(LocalSession session, Backend backend, boolean serializableAsRepeatableRead) {
        this.session = session;
        this.backend = backend;
        this.block = backend.block();
        this.serializableAsRepeatableRead = serializableAsRepeatableRead;
        this.readOnlyChanges = new TransactionLog<>(backend.heap().transaction()::level);
    }

    TransactionStatus status() {
        return !explicit
                ? TransactionStatus.IDLE
                : block.state() == TransactionBlock.State.FAILED
                        ? TransactionStatus.FAILED
                        : TransactionStatus.IN_BLOCK;
    }

    /** Whether the transaction outlasts the statement, as LOCK and SET LOCAL need and VACUUM cannot have. */
    boolean inBlock() {
        return explicit || shared;
    }

    long startedAt() {
        return startedAt;
    }

    void beginIfIdle() {
        if (block.state() == TransactionBlock.State.IDLE) {
            begin(defaultLevel, defaultReadOnly);
        }
    }

    /** Commits the implicit transaction, if there is one. */
    void endImplicit() {
        if (!explicit && block.state() == TransactionBlock.State.ACTIVE) {
            commit();
        }
    }

    void fail(Throwable cause) {
        executedSinceSync = false;
        backend.fail(cause);
        if (!explicit) {
            block.rollback();
        }
    }

    void checkWritable(String command) {
        if (readOnly) {
            throw Errors.error(
                    Errors.READ_ONLY_SQL_TRANSACTION, "cannot execute %s in a read-only transaction", command);
        }
    }

    void requireBlock(boolean inBlock, String command) {
        if (!inBlock) {
            throw Errors.error(
                    SqlState.NO_ACTIVE_SQL_TRANSACTION, "%s can only be used in transaction blocks", command);
        }
    }

    void warnOutsideBlock(String command) {
        if (!inBlock()) {
            warn(SqlState.NO_ACTIVE_SQL_TRANSACTION, command + " can only be used in transaction blocks");
        }
    }

    void forbidBlock(String command) {
        if (inBlock()) {
            throw Errors.error(SqlState.ACTIVE_SQL_TRANSACTION, "%s cannot run inside a transaction block", command);
        }
    }

    /** Whether a statement may run in a failed block. */
    static boolean endsFailure(Stmt statement) {
        return statement instanceof TransactionControl.End || statement instanceof TransactionControl.RollbackTo;
    }

    Command run(TransactionControl statement) {
        if (statement instanceof TransactionControl.Begin begin) {
            if (explicit) {
                warn(SqlState.ACTIVE_SQL_TRANSACTION, "there is already a transaction in progress");
            }
            apply(begin.modes());
            explicit = true;
            return begin.spelledStart() ? Command.START_TRANSACTION : Command.BEGIN;
        } else if (statement instanceof TransactionControl.End end) {
            return end(end);
        } else if (statement instanceof TransactionControl.Savepoint savepoint) {
            requireBlock(explicit, "SAVEPOINT");
            block.savepoint(savepoint.name());
            return Command.SAVEPOINT;
        } else if (statement instanceof TransactionControl.Release release) {
            requireBlock(explicit, "RELEASE SAVEPOINT");
            block.releaseSavepoint(release.name());
            return Command.RELEASE;
        } else if (statement instanceof TransactionControl.RollbackTo rollback) {
            requireBlock(explicit, "ROLLBACK TO SAVEPOINT");
            block.rollbackToSavepoint(rollback.name());
            return Command.ROLLBACK;
        } else if (statement instanceof TransactionControl.SetTransaction set) {
            setTransaction(set);
            return Command.SET;
        }
        warnOutsideBlock("SET CONSTRAINTS");
        backend.startStatement();
        session.runner.setConstraints(((TransactionControl.SetConstraints) statement).deferred());
        backend.endStatement();
        return Command.SET_CONSTRAINTS;
    }

    /** See {@link TransactionListener}. */
    void ended(int nesting, boolean committed) {
        if (!readOnlyChanges.isEmpty()) {
            readOnlyChanges.ended(nesting, committed, before -> readOnly = before);
        }
    }

    private Command end(TransactionControl.End end) {
        if (end.chain()) {
            requireBlock(explicit, end.commit() ? "COMMIT AND CHAIN" : "ROLLBACK AND CHAIN");
        } else if (!explicit) {
            warn(SqlState.NO_ACTIVE_SQL_TRANSACTION, "there is no transaction in progress");
        }
        boolean commits = end.commit() && block.state() == TransactionBlock.State.ACTIVE;
        boolean wasReadOnly = readOnly;
        explicit = false;
        if (commits) {
            commit();
        } else {
            block.rollback();
        }
        if (end.chain()) {
            begin(level, wasReadOnly);
            explicit = true;
        }
        return commits ? Command.COMMIT : Command.ROLLBACK;
    }

    private void begin(String level, boolean readOnly) {
        this.level = level;
        this.readOnly = readOnly;
        block.begin(isolation(level, 0));
        startedAt = backend.proc().nanoTime();
    }

    private void commit() {
        if (session.runner.hasDeferredChecks()) {
            backend.startStatement();
            session.runner.runDeferredChecks();
            backend.endStatement();
        }
        block.commit();
    }

    private void setTransaction(TransactionControl.SetTransaction set) {
        TransactionControl.Modes modes = set.modes();
        if (!set.session()) {
            warnOutsideBlock("SET TRANSACTION");
            apply(modes);
            return;
        }
        if (modes.level() != null) {
            session.settings().set("default_transaction_isolation", modes.level(), false);
        }
        if (modes.readOnly() != null) {
            session.settings()
                    .set("default_transaction_read_only", modes.readOnly().toString(), false);
        }
    }

    private void apply(TransactionControl.Modes modes) {
        if (modes.level() != null) {
            block.setIsolation(isolation(modes.level(), modes.position()));
            level = modes.level();
        }
        if (modes.readOnly() != null) {
            readOnlyChanges.add(readOnly);
            readOnly = modes.readOnly();
        }
    }

    private Isolation isolation(String level, int position) {
        if (level.equals("serializable") && !serializableAsRepeatableRead) {
            TuplockException refusal = ErrorFields.withHint(
                    Errors.error(SqlState.FEATURE_NOT_SUPPORTED, "isolation level SERIALIZABLE is not supported"),
                    "--serializable-as-repeatable-read runs it as REPEATABLE READ.");
            throw position == 0 ? refusal : Errors.placed(refusal, position);
        }
        return level.startsWith("read") ? Isolation.READ_COMMITTED : Isolation.REPEATABLE_READ;
    }

    private void warn(String sqlState, String message) {
        session.notice(Notice.warning(sqlState, message));
    }

    @Override
    public boolean intercept(String name, String value) {
        if (name.equals("default_transaction_isolation")) {
            isolation(value, 0);
        }
        boolean ofTransaction = intercepted(name) != null;
        if (ofTransaction && block.state() != TransactionBlock.State.IDLE) {
            boolean isLevel = name.equals("transaction_isolation");
            apply(new TransactionControl.Modes(isLevel ? value : null, isLevel ? null : !value.equals(READ_WRITE), 0));
        }
        return ofTransaction;
    }

    @Override
    public @Nullable String intercepted(String name) {
        boolean idle = block.state() == TransactionBlock.State.IDLE;
        return switch (name) {
            case "transaction_isolation" -> idle ? defaultLevel : level;
            case "transaction_read_only" -> (idle ? defaultReadOnly : readOnly) ? "on" : READ_WRITE;
            default -> null;
        };
    }

    @Override
    public void changed() {
        Settings settings = session.settings();
        defaultLevel = settings.get("default_transaction_isolation");
        defaultReadOnly = settings.isOn("default_transaction_read_only");
        block.setSynchronousCommit(!settings.get("synchronous_commit").equals("off"));
        Timeouts timeouts = backend.timeouts();
        timeouts.deadlockNanos = settings.nanos("deadlock_timeout");
        timeouts.lockNanos = settings.nanos("lock_timeout");
        timeouts.statementNanos = settings.nanos("statement_timeout");
    }
}
