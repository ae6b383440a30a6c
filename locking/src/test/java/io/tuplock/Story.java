package io.tuplock;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.tuplock.internal.access.Internals;
import io.tuplock.internal.backend.Backend;
import io.tuplock.internal.backend.Engine;
import io.tuplock.internal.lmgr.LockInfo;
import io.tuplock.internal.logical.LogicalRuntime;
import io.tuplock.internal.runtime.EngineRuntime;
import io.tuplock.internal.runtime.Proc;
import io.tuplock.internal.runtime.WaitEvent;
import io.tuplock.internal.table.Relation;
import io.tuplock.internal.table.Vacuum;
import io.tuplock.internal.tuple.HeapTuple;
import io.tuplock.model.Isolation;
import io.tuplock.model.RowLockMode;
import io.tuplock.model.TuplockException;
import io.tuplock.model.WaitPolicy;
import io.tuplock.variant.Variant;
import io.tuplock.variant.Variants;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.BiFunction;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * A pgbench_tellers-shaped table and named sessions, for tests that read as stories. Closing it checks the heap. It runs
 * on a {@link LogicalRuntime}, unless it is given a database on threads.
 */
final class Story implements AutoCloseable {
    static final int TID = 0;
    static final int BALANCE = 2;

    /** Far more latches and sleeps than any story's transaction needs. */
    private static final int MAX_ACTIONS = 100_000;

    final Database db;
    final Table tellers;
    /** Arguments: tid, delta. */
    final Statement add;

    final Statement delete;
    final Statement select;
    private final boolean keyed;

    Story(Database db, int rows, boolean keyed) {
        this(db, rows, keyed, db::createTable);
    }

    Story(Database db, int rows, boolean keyed, BiFunction<String, Column[], Table> createTable) {
        this.db = db;
        this.keyed = keyed;
        tellers = createTable.apply("tellers", new Column[] {
            keyed ? Column.int4("tid").primaryKey() : Column.int4("tid"),
            Column.int4("bid"),
            Column.int4("tbalance"),
            Column.character("filler", 84)
        });
        add = byTid(tellers.update((old, row, args) -> row.setInt(BALANCE, old.getInt(BALANCE) + args.getInt(1))));
        delete = byTid(tellers.delete());
        select = byTid(tellers.select());
        try (Session setup = db.openSession("setup")) {
            setup.begin();
            for (int tid = 1; tid <= rows; tid++) {
                setup.execute(tellers.insert(), tid, 1, 0);
            }
            setup.commit();
        }
    }

    static Story scanned(String variant, int rows) {
        return new Story(open(Variants.create(variant)), rows, false);
    }

    static Story keyed(String variant, int rows) {
        return keyed(Variants.create(variant), rows);
    }

    static Story keyed(Variant variant, int rows) {
        return new Story(open(variant), rows, true);
    }

    static Story logged(Variant variant, int rows, Duration flushLatency) {
        Database db = Internals.database(new Engine(newRuntime(flushLatency), variant));
        return new Story(db, rows, true, db::createLoggedTable);
    }

    static Database open(Variant variant) {
        return Internals.database(new Engine(newRuntime(Duration.ZERO), variant));
    }

    static LogicalRuntime newRuntime(Duration flushLatency) {
        LogicalRuntime runtime = LogicalRuntime.inOrder();
        runtime.setFlushLatency(flushLatency);
        runtime.limitActions(MAX_ACTIONS);
        runtime.listen(new Spy());
        runtime.stall(Duration.ofMinutes(1)); // At 0, a length of time would pass for a deadline.
        return runtime;
    }

    Statement byTid(Statement statement) {
        return keyed ? statement.byKey() : statement.where((row, args) -> row.getInt(TID) == args.getInt(0));
    }

    /** Arguments: tid, new tid. */
    Statement renumber() {
        return byTid(tellers.update((old, row, args) -> row.setInt(TID, args.getInt(1))));
    }

    Statement lock(RowLockMode mode) {
        return select.lock(mode);
    }

    Statement lock(RowLockMode mode, WaitPolicy policy) {
        return select.lock(mode, policy);
    }

    /** No deadlock check fires unless a test asks for one, so that victims do not depend on timing. */
    Session session(String name) {
        Session session = db.openSession(name);
        session.setDeadlockTimeout(Duration.ofDays(1));
        return session;
    }

    Session begin(String name) {
        return begin(name, Isolation.READ_COMMITTED);
    }

    Session begin(String name, Isolation isolation) {
        Session session = session(name);
        session.begin(isolation);
        return session;
    }

    /** The committed balances, in tid order. */
    List<Integer> balances() {
        List<int[]> rows = new ArrayList<>();
        try (Session reader = db.openSession("reader")) {
            reader.query(tellers.select(), row -> rows.add(new int[] {row.getInt(TID), row.getInt(BALANCE)}));
        }
        return rows.stream().sorted((a, b) -> a[0] - b[0]).map(row -> row[1]).toList();
    }

    List<RowVersion> versionsOf(int tid) {
        return db.versions(tellers, row -> row.getInt(TID) == tid);
    }

    Engine engine() {
        return Internals.engine(db);
    }

    LogicalRuntime runtime() {
        return (LogicalRuntime) engine().runtime();
    }

    Duration now() {
        return Duration.ofNanos(runtime().nanoTime());
    }

    Spy spy() {
        return (Spy) runtime().listener();
    }

    Relation relation() {
        return Internals.relation(tellers);
    }

    /** A view of the version at a line of the first page. */
    HeapTuple line(int line) {
        HeapTuple tuple = new HeapTuple();
        assertThat(tuple.wrap(relation().desc(), relation().buffer(0), line)).isTrue();
        return tuple;
    }

    List<LockInfo> locks() {
        return engine().lockManager().locks(engine().runtime().newProc("observer"));
    }

    void vacuum(Vacuum.Options options) {
        try (Session session = session("vacuum")) {
            Internals.backend(session).vacuum(relation(), relation().id(), options);
        }
    }

    /** Runs what the library does not offer as one statement of the session's open transaction. */
    static <T> T inStatement(Session session, Function<Backend, T> body) {
        Backend backend = Internals.backend(session);
        try {
            backend.startStatement();
            T result = body.apply(backend);
            backend.endStatement();
            return result;
        } catch (RuntimeException e) {
            backend.fail(e);
            throw e;
        }
    }

    static Proc proc(Session session) {
        return Internals.backend(session).proc();
    }

    static Spy.Notes notes(Session session) {
        LogicalRuntime runtime =
                (LogicalRuntime) Internals.backend(session).engine().runtime();
        return ((Spy) runtime.listener()).on(proc(session));
    }

    /** Starts a statement that must block, and returns once it has. */
    static Step<Long> waits(Session session, Statement statement, Object... args) {
        return start(session, () -> session.execute(statement, args)).isWaiting();
    }

    static Step<Boolean> waits(Session session, Consumer<Session> action) {
        return start(session, () -> {
                    action.accept(session);
                    return true;
                })
                .isWaiting();
    }

    static <T> Step<T> start(Session session, Callable<T> body) {
        CompletableFuture<T> result = new CompletableFuture<>();
        Backend backend = Internals.backend(session);
        backend.engine().runtime().start(backend.proc(), () -> {
            try {
                result.complete(body.call());
            } catch (Throwable e) {
                result.completeExceptionally(e);
            }
        });
        return new Step<>(session, backend.engine().runtime(), result);
    }

    static TuplockException failsWith(String sqlState, Runnable action) {
        TuplockException error = catchThrowableOfType(TuplockException.class, action::run);
        assertThat(error).as("an error with SQLSTATE " + sqlState).isNotNull();
        assertThat(error.sqlState()).as(error.getMessage()).isEqualTo(sqlState);
        return error;
    }

    @SuppressWarnings("ThreadPriorityCheck") // The awaited thread may need this core.
    static void until(BooleanSupplier condition) {
        while (!condition.getAsBoolean()) {
            assertThat(Thread.currentThread().isInterrupted()).as("timed out").isFalse();
            Thread.yield();
        }
    }

    @Override
    public void close() {
        try (db) {
            if (engine().runtime() instanceof LogicalRuntime runtime) {
                // A statement that still waits holds pins, which the check would take for leaked.
                engine().backends().forEach(Backend::terminate);
                runtime.await(() -> !runtime.anyoneSleepsOn(WaitEvent.WAL_SYNC));
            }
            assertThat(engine().faults()).isEmpty();
        }
    }

    /** A call that runs beside the test. */
    record Step<T>(Session session, EngineRuntime runtime, CompletableFuture<T> result) {
        /** Waits until the call has ended or is queued for a lock. */
        Step<T> settled() {
            await(() -> result.isDone() || session.isWaiting());
            return this;
        }

        Step<T> isWaiting() {
            assertThat(settled().result).as(session + " should be waiting").isNotDone();
            return this;
        }

        T completes() {
            await(result::isDone);
            try {
                return result.join();
            } catch (CompletionException e) {
                throw e.getCause() instanceof RuntimeException cause ? cause : e;
            }
        }

        TuplockException failsWith(String sqlState) {
            return Story.failsWith(sqlState, this::completes);
        }

        private void await(BooleanSupplier condition) {
            if (runtime instanceof LogicalRuntime story) {
                story.await(condition);
            } else {
                until(condition);
            }
        }
    }
}
