package io.tuplock;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.tuplock.internal.access.Internals;
import io.tuplock.internal.backend.Engine;
import io.tuplock.model.Isolation;
import io.tuplock.model.RowLockMode;
import io.tuplock.model.TuplockException;
import io.tuplock.model.WaitPolicy;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** A pgbench_tellers-shaped table and named sessions, for tests that read as stories. Closing it checks the heap. */
final class Story implements AutoCloseable {
    static final int TID = 0;
    static final int BALANCE = 2;

    final Database db;
    final Table tellers;
    /** Arguments: tid, delta. */
    final Statement add;

    final Statement delete;
    final Statement select;
    private final boolean keyed;

    Story(Database db, int rows, boolean keyed) {
        this.db = db;
        this.keyed = keyed;
        tellers = db.createTable(
                "tellers",
                keyed ? Column.int4("tid").primaryKey() : Column.int4("tid"),
                Column.int4("bid"),
                Column.int4("tbalance"),
                Column.character("filler", 84));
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
        return new Story(Database.open(variant), rows, false);
    }

    static Story keyed(String variant, int rows) {
        return new Story(Database.open(variant), rows, true);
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
        Thread thread = new Thread(() -> {
            try {
                result.complete(body.call());
            } catch (Throwable e) {
                result.completeExceptionally(e);
            }
        });
        thread.setDaemon(true);
        thread.start();
        return new Step<>(session, thread, result);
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
        try {
            assertThat(engine().faults()).isEmpty();
        } finally {
            db.close();
        }
    }

    /** A call that is running on another thread. */
    record Step<T>(Session session, Thread thread, CompletableFuture<T> result) {
        /** Waits until the call has ended or is queued for a lock. */
        Step<T> settled() {
            until(() -> result.isDone() || session.isWaiting());
            return this;
        }

        Step<T> isWaiting() {
            assertThat(settled().result).as(session + " should be waiting").isNotDone();
            return this;
        }

        T completes() {
            until(result::isDone);
            try {
                return result.join();
            } catch (CompletionException e) {
                throw e.getCause() instanceof RuntimeException cause ? cause : e;
            }
        }

        TuplockException failsWith(String sqlState) {
            return Story.failsWith(sqlState, this::completes);
        }
    }
}
