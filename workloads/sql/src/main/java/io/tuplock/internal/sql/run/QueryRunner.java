package io.tuplock.internal.sql.run;

import io.tuplock.internal.backend.Backend;
import io.tuplock.internal.backend.TransactionListener;
import io.tuplock.internal.runtime.Step;
import io.tuplock.internal.sql.ast.Definition;
import io.tuplock.internal.sql.ast.ObjectDefinition;
import io.tuplock.internal.sql.catalog.ForeignKey;
import io.tuplock.internal.sql.catalog.TableDef;
import io.tuplock.internal.sql.exec.AfterEvent;
import io.tuplock.internal.sql.exec.KeyEvent;
import io.tuplock.internal.sql.exec.TriggerQueue;
import io.tuplock.internal.sql.function.CallContext;
import io.tuplock.internal.sql.plan.Planner;
import io.tuplock.internal.sql.plan.PreparedQuery;
import io.tuplock.internal.sql.undo.TransactionLog;
import io.tuplock.internal.tuple.HeapTuple;
import io.tuplock.internal.xact.Snapshot;
import io.tuplock.internal.xact.Transaction;
import io.tuplock.model.Isolation;
import io.tuplock.model.LockMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Runs queries for one session. The caller has started the statement. */
public final class QueryRunner {
    /** PostgreSQL locks an object of pg_database. That catalog's OID stands for it, and is no table's here. */
    private static final int NOTIFY_LOCK = 1262;

    private final Backend backend;
    private final Transaction transaction;
    private final ForeignKeyChecks checks;
    private final Snapshot latest = new Snapshot();
    private final CallContext session;

    /** Copies of the snapshots of the statements around the one that is running, two for each, outermost first. */
    private final List<Snapshot> saved = new ArrayList<>();

    private int nesting;
    private final List<PreparedQuery> running = new ArrayList<>();
    private final TransactionLog<Boolean> notifications;
    private final TransactionLog<AfterEvent> deferred;
    private @Nullable Snapshot current;

    /** What SET CONSTRAINTS has said in this transaction, newest last. */
    private final TransactionLog<Boolean> deferrals;

    /** How many of the deferred events SET CONSTRAINTS has run already, newest last. */
    private final TransactionLog<Integer> fired;

    public QueryRunner(CallContext session, Planner planner) {
        this.session = session;
        backend = session.backend();
        transaction = backend.heap().transaction();
        checks = new ForeignKeyChecks(session, planner, this);
        deferred = new TransactionLog<>(transaction::level);
        deferrals = new TransactionLog<>(transaction::level);
        fired = new TransactionLog<>(transaction::level);
        notifications = new TransactionLog<>(transaction::level);
    }

    /** REPEATABLE READ takes its snapshot before it waits for any table lock; READ COMMITTED takes one after. */
    public void beforeAnalysis() {
        if (isRepeatableRead()) {
            backend.snapshot();
        }
    }

    /** Runs a query whose tables are locked, then what foreign keys require. Returns its count of rows. */
    public long run(PreparedQuery query, Snapshot snapshot, Predicate<@Nullable Object[]> rows) {
        current = snapshot;
        query.state().start(snapshot, null);
        running.add(query);
        try {
            long count = query.root().run(rows);
            fire(query.state().queue(), false);
            return count;
        } finally {
            running.remove(running.size() - 1);
        }
    }

    /** Whether a query that is still running names a table, or one that it is a partition of. */
    public boolean isInUse(TableDef table) {
        return session.catalog().current().lineage(table).stream()
                .anyMatch(
                        each -> running.stream().anyMatch(query -> query.state().names(each.oid())));
    }

    /** Notes a call of pg_notify. Nobody can listen, but the commit takes the lock that orders notifications. */
    public void noteNotification() {
        if (notifications.isEmpty()) {
            notifications.add(true);
        }
    }

    /**
     * Runs a routine's query inside the statement that called it. Unless the routine only reads, it is a command of its
     * own, with a snapshot of its own. Mirrors _SPI_execute_plan.
     */
    public long runInside(
            PreparedQuery query, @Nullable Object[] values, boolean readOnly, Predicate<@Nullable Object[]> rows) {
        query.lock(values);
        return keepingSnapshots(() -> {
            backend.proc().charge(Step.STATEMENT);
            backend.proc().charge(Step.STATEMENT_END);
            if (readOnly && current != null) {
                return run(query, current, rows);
            }
            transaction.incrementCommandCounter();
            long count = run(query, backend.snapshot(), rows);
            transaction.incrementCommandCounter();
            return count;
        });
    }

    /** A portal goes on with its SELECT, whose functions must read by its snapshot. */
    public void resume(Snapshot snapshot) {
        current = snapshot;
    }

    /** Does something that takes snapshots, and then puts back those that the statement around it is reading by. */
    public long keepingSnapshots(LongSupplier work) {
        if (saved.size() == nesting) {
            saved.addAll(List.of(new Snapshot(), new Snapshot()));
        }
        Snapshot outer = current;
        saved.get(nesting++).copyFrom(backend.lastSnapshot());
        saved.get(nesting++).copyFrom(latest);
        long serial = transaction.serial();
        try {
            return work.getAsLong();
        } finally {
            nesting -= 2;
            // A procedure that has committed has left those snapshots behind.
            if (transaction.serial() == serial) {
                backend.lastSnapshot().copyFrom(saved.get(nesting));
                latest.copyFrom(saved.get(nesting + 1));
                current = outer;
            }
        }
    }

    /** The snapshot of the statement that is running. */
    public Snapshot snapshot() {
        return Objects.requireNonNull(current);
    }

    /** A snapshot of this moment, at any isolation level. The object is the same each time. */
    public Snapshot latestSnapshot() {
        transaction.incrementCommandCounter();
        backend.snapshot();
        transaction.takeSnapshot(latest);
        return latest;
    }

    /**
     * Runs a foreign key's query as a command of its own. With {@code seeNewRows}, REPEATABLE READ looks beyond its
     * snapshot, and fails rather than change a row that it finds there. Mirrors ri_PerformCheck.
     *
     * @param queue where an action leaves its own events; null for a check
     */
    boolean findsRow(PreparedQuery query, @Nullable Object[] values, boolean seeNewRows, @Nullable TriggerQueue queue) {
        query.lock(values);
        transaction.incrementCommandCounter();
        Snapshot own = backend.snapshot();
        boolean beyond = seeNewRows && isRepeatableRead();
        current = beyond ? latestSnapshot() : own;
        query.state().start(current, beyond ? own : null);
        if (queue != null) {
            query.state().join(queue);
        }
        return query.root().run(row -> false) > 0;
    }

    /** Checks a row that was there before its foreign key was. */
    public void checkExistingRow(ForeignKey key, TableDef table, HeapTuple row) {
        checks.checkExisting(key, table, row, latest);
    }

    public boolean hasDeferredChecks(TableDef table) {
        return pending().stream().anyMatch(event -> event.table().oid() == table.oid());
    }

    public boolean hasWorkBeforeCommit() {
        return !deferred.isEmpty() || !notifications.isEmpty();
    }

    public void beforeCommit() {
        runDeferredChecks();
        if (!notifications.isEmpty()) {
            transaction.currentXid();
            backend.lockTable(NOTIFY_LOCK, LockMode.ACCESS_EXCLUSIVE, true);
        }
    }

    public void setConstraints(boolean defer) {
        deferrals.add(defer);
        if (!defer) {
            runDeferredChecks();
        }
    }

    private void runDeferredChecks() {
        for (List<AfterEvent> events = pending(); !events.isEmpty(); events = pending()) {
            fired.add(deferred.entries().size());
            TriggerQueue queue = new TriggerQueue();
            queue.events().addAll(events);
            fire(queue, true);
        }
    }

    /** See {@link TransactionListener}. */
    public void ended(int level, boolean committed) {
        deferred.ended(level, committed, event -> {});
        deferrals.ended(level, committed, defer -> {});
        fired.ended(level, committed, count -> {});
        notifications.ended(level, committed, any -> {});
        if (level == 0) {
            current = null;
        }
    }

    private List<AfterEvent> pending() {
        return deferred.entries().subList(last(fired, 0), deferred.entries().size());
    }

    /** What a foreign key's action sets off joins the end of the queue. A trigger's statements have their own. */
    private void fire(TriggerQueue queue, boolean evenDeferred) {
        for (AfterEvent event = queue.take(); event != null; event = queue.take()) {
            if (!evenDeferred && isDeferred(event)) {
                deferred.add(event);
            } else if (event instanceof AfterEvent.Firing firing) {
                fire(firing);
            } else {
                checks.handle((KeyEvent) event, queue);
            }
        }
    }

    /** A trigger that was dropped while its call was deferred does not fire. */
    private void fire(AfterEvent.Firing firing) {
        if (session.catalog().current().object(firing.trigger().oid()).isPresent()) {
            session.routines().fire(firing.trigger(), firing.table(), firing.event(), firing.old(), firing.row());
        }
    }

    /** Of a foreign key, only checks can wait. An action, or RESTRICT, never does. */
    private boolean isDeferred(AfterEvent any) {
        if (!(any instanceof KeyEvent event)) {
            ObjectDefinition.Deferral deferral =
                    ((AfterEvent.Firing) any).trigger().spec().deferral();
            return deferral.deferrable() && last(deferrals, deferral.initiallyDeferred());
        }
        Definition.KeyRules rules = event.key().rules();
        return rules.deferrable()
                && ForeignKeyChecks.actionOf(event) == Definition.KeyAction.NO_ACTION
                && last(deferrals, rules.initiallyDeferred());
    }

    private static <T> T last(TransactionLog<T> log, T otherwise) {
        return log.isEmpty() ? otherwise : log.entries().get(log.entries().size() - 1);
    }

    private boolean isRepeatableRead() {
        return backend.block().isolation() == Isolation.REPEATABLE_READ;
    }
}
