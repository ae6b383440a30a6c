package io.tuplock.internal.sql.session;

import io.tuplock.internal.backend.Backend;
import io.tuplock.internal.backend.TransactionBlock;
import io.tuplock.internal.lmgr.Timeouts;
import io.tuplock.internal.sql.ast.Stmt;
import io.tuplock.internal.sql.ast.TransactionControl;
import io.tuplock.internal.sql.client.Command;
import io.tuplock.internal.sql.client.Errors;
import io.tuplock.internal.sql.client.Notice;
import io.tuplock.internal.sql.client.TransactionStatus;
import io.tuplock.internal.sql.settings.Settings;
import io.tuplock.model.SqlState;
import org.jspecify.annotations.Nullable;

/**
 * Implicit and explicit transactions. Every statement runs in one of the engine's blocks; an implicit one ends with
 * its query text, or at Sync, unless BEGIN has made it explicit.
 */
final class Transactions implements Settings.Listener {
    private final Backend backend;
    private final TransactionBlock block;
    private final LocalSession session;
    final TransactionModes modes;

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
        this.modes = new TransactionModes(block, backend.heap().transaction(), serializableAsRepeatableRead);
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
            begin(modes.current());
        }
    }

    /** Commits the implicit transaction, if there is one. */
    void endImplicit() {
        if (!explicit && block.state() == TransactionBlock.State.ACTIVE) {
            commit();
            session.portals.dropOrphans();
        }
    }

    void fail(Throwable cause) {
        executedSinceSync = false;
        backend.fail(cause);
        if (!explicit) {
            block.rollback();
            session.portals.dropOrphans();
        }
    }

    /** What the next Execute runs shares its transaction with this one, unless a Sync comes between. */
    void noteExecute() {
        executedSinceSync = block.state() != TransactionBlock.State.IDLE;
    }

    void checkWritable(String command) {
        if (modes.current().readOnly()) {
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
            begin.modes().forEach(this::apply);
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
            session.portals.dropOrphans();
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

    private Command end(TransactionControl.End end) {
        if (end.chain()) {
            requireBlock(explicit, end.commit() ? "COMMIT AND CHAIN" : "ROLLBACK AND CHAIN");
        } else if (!explicit) {
            warn(SqlState.NO_ACTIVE_SQL_TRANSACTION, "there is no transaction in progress");
        }
        boolean commits = end.commit() && block.state() == TransactionBlock.State.ACTIVE;
        if (!commits) {
            modes.ended(1, false); // A chain goes on from the modes that the top level had.
        }
        TransactionModes.Modes last = modes.current();
        explicit = false;
        if (commits) {
            commit();
        } else {
            block.rollback();
        }
        session.portals.dropOrphans();
        if (end.chain()) {
            begin(last);
            explicit = true;
        }
        return commits ? Command.COMMIT : Command.ROLLBACK;
    }

    private void begin(TransactionModes.Modes chosen) {
        modes.begin(chosen);
        startedAt = backend.proc().nanoTime();
    }

    private void commit() {
        if (session.runner.hasWorkBeforeCommit()) {
            backend.startStatement();
            session.runner.beforeCommit();
            backend.endStatement();
        }
        block.commit();
    }

    private void setTransaction(TransactionControl.SetTransaction set) {
        if (set.session()) {
            set.modes().forEach(mode -> session.settings().set("default_" + mode.setting(), mode.value(), set.local()));
        } else {
            warnOutsideBlock("SET TRANSACTION");
            set.modes().forEach(this::apply);
        }
    }

    private void apply(TransactionControl.Mode mode) {
        modes.set(mode.setting(), mode.value(), mode.position());
    }

    private void warn(String sqlState, String message) {
        session.notice(Notice.warning(sqlState, message));
    }

    @Override
    public boolean intercept(String name, String value) {
        if (name.equals("default_transaction_isolation")) {
            modes.isolation(value, 0);
        }
        boolean ofTransaction = intercepted(name) != null;
        if (ofTransaction && block.state() != TransactionBlock.State.IDLE) {
            modes.set(name, value, 0);
        }
        return ofTransaction;
    }

    @Override
    public @Nullable String intercepted(String name) {
        return modes.get(name);
    }

    @Override
    public void changed() {
        Settings settings = session.settings();
        modes.readDefaults(settings);
        session.catalog().setSearchPath(settings.get("search_path"));
        block.setSynchronousCommit(!settings.get("synchronous_commit").equals("off"));
        Timeouts timeouts = backend.timeouts();
        timeouts.deadlockNanos = settings.nanos("deadlock_timeout");
        timeouts.lockNanos = settings.nanos("lock_timeout");
        timeouts.statementNanos = settings.nanos("statement_timeout");
    }
}
