package io.tuplock.internal.sql.session;

import io.tuplock.internal.backend.Backend;
import io.tuplock.internal.backend.TransactionBlock;
import io.tuplock.internal.sql.ast.Query;
import io.tuplock.internal.sql.ast.Stmt;
import io.tuplock.internal.sql.ast.Utility;
import io.tuplock.internal.sql.client.Command;
import io.tuplock.internal.sql.client.Errors;
import io.tuplock.internal.sql.client.ResultSink;
import io.tuplock.internal.sql.client.SqlPortal;
import io.tuplock.internal.sql.plan.PreparedQuery;
import io.tuplock.internal.xact.Snapshot;
import io.tuplock.model.SqlState;
import io.tuplock.model.TuplockException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One portal of a {@link LocalSession}. Mirrors PortalStart and PortalRun. */
final class LocalPortal implements SqlPortal {
    private final LocalSession session;
    private final Backend backend;
    private final Prepared prepared;
    private final @Nullable Object[] values;

    private int level;
    private boolean exists = true;
    private boolean orphan;
    private boolean runnable = true;
    private @Nullable PreparedQuery plan;
    private @Nullable SelectCursor cursor;
    private @Nullable PortalStore kept;
    private @Nullable Snapshot held;

    /** Takes the locks, and a SELECT's snapshot. The transaction has begun. */
    LocalPortal(LocalSession session, Prepared prepared, @Nullable Object[] values) {
        this.session = session;
        this.backend = session.backend();
        this.prepared = prepared;
        this.values = values;
        level = backend.heap().transaction().level();
        orphan = backend.block().state() == TransactionBlock.State.FAILED;
        if (prepared.statement() instanceof Query query) {
            boolean onlyReads = !changesRows(query) && !(query instanceof Query.Explain);
            if (onlyReads) {
                backend.startStatement();
            } else {
                backend.startPartOfStatement();
            }
            session.dispatcher.beforeAnalysis();
            PreparedQuery taken = prepared.takePlan(query, session.planner);
            plan = taken;
            taken.lock(values);
            if (taken.root().command() == Command.SELECT && onlyReads) {
                session.dispatcher.checkWritable(taken);
                cursor = new SelectCursor(session, taken);
            }
            backend.endPartOfStatement();
        }
    }

    private static boolean changesRows(Query query) {
        return query instanceof Query.With with
                ? changesRows(with.body()) || with.tables().stream().anyMatch(table -> changesRows(table.query()))
                : query instanceof Query.Insert
                        || query instanceof Query.Update
                        || query instanceof Query.Delete
                        || query instanceof Query.Merge;
    }

    @Override
    public boolean exists() {
        return exists;
    }

    @Override
    public boolean execute(int maxRows, ResultSink sink) {
        Stmt statement = prepared.statement();
        if (statement == null) {
            return false;
        }
        try {
            session.transactions.beginIfIdle();
            if (!runnable || !Transactions.endsFailure(statement)) {
                backend.block().requireActive();
            }
            if (!runnable) {
                throw Errors.error(SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE, "the portal cannot be run again");
            }
            return run(statement, maxRows > 0 ? maxRows : Long.MAX_VALUE, sink);
        } catch (RuntimeException e) {
            RuntimeException failure = session.failed(e);
            if (!(e instanceof TuplockException error && error.sqlState().equals(SqlState.IN_FAILED_SQL_TRANSACTION))) {
                release();
            }
            throw failure;
        }
    }

    private boolean run(Stmt statement, long maxRows, ResultSink sink) {
        if (cursor != null) {
            return end(Command.SELECT, cursor.fetch(maxRows, sink), maxRows, sink);
        }
        if (kept == null) {
            if (prepared.columns().isEmpty()) {
                session.execute(statement, plan, true, values, sink);
                release();
                return false;
            }
            kept = new PortalStore(sink, maxRows, this::holdSnapshot);
            session.execute(statement, plan, true, values, kept);
            givePlanBack();
            return end(kept.command(), kept.sentAtOnce(), maxRows, sink);
        }
        return end(kept.command(), kept.send(maxRows, sink), maxRows, sink);
    }

    /** A portal that stores its rows keeps the snapshot that made them. Mirrors holdSnapshot. */
    private void holdSnapshot() {
        if (!(prepared.statement() instanceof Utility.Show)) {
            held = backend.heap().transaction().hold(backend.lastSnapshot());
        }
    }

    private boolean end(Command command, long rows, long maxRows, ResultSink sink) {
        session.transactions.noteExecute();
        if (rows < maxRows) {
            sink.complete(command, rows);
        }
        return rows == maxRows;
    }

    void ended(int endedLevel, boolean committed) {
        if (level >= endedLevel && committed && endedLevel > 0) {
            level = endedLevel - 1;
        } else if (level >= endedLevel) {
            orphan = true;
            release();
        }
    }

    /** Whether its (sub)transaction has ended. */
    boolean isOrphan() {
        return orphan;
    }

    List<Integer> tablesInUse() {
        return cursor == null || plan == null ? List.of() : plan.state().lockedOids();
    }

    @Override
    public void close() {
        if (exists) {
            exists = false;
            release();
            session.portals.remove(this);
        }
    }

    private void release() {
        runnable = false;
        if (cursor != null) {
            cursor.close();
            cursor = null;
        }
        if (held != null) {
            backend.heap().transaction().release(held);
            held = null;
        }
        givePlanBack();
    }

    private void givePlanBack() {
        if (plan != null) {
            prepared.giveBack(plan);
            plan = null;
        }
    }
}
