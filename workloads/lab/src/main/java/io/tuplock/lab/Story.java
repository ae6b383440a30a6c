package io.tuplock.lab;

import io.tuplock.Database;
import io.tuplock.internal.access.Internals;
import io.tuplock.internal.backend.Backend;
import io.tuplock.internal.backend.Engine;
import io.tuplock.internal.logical.LogicalRuntime;
import io.tuplock.internal.sql.SqlDatabase;
import io.tuplock.internal.trace.SessionColumns;
import io.tuplock.model.Isolation;
import io.tuplock.variant.Variant;
import io.tuplock.variant.Variants;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A database whose sessions a test steps through their waits, one at a time. It has one outcome, and serves one thread.
 *
 * <pre>{@code
 * try (Story story = Story.of("master", "CREATE TABLE t (n int); INSERT INTO t VALUES (0)")) {
 *     Actor alice = story.begin("alice"), bob = story.begin("bob");
 *     alice.runs("UPDATE t SET n = n + 10").completes();
 *     Call update = bob.runs("UPDATE t SET n = n + 1 RETURNING n").waitsFor(alice);
 *     alice.commits();
 *     assertEquals(List.of(List.of(11)), update.rows());
 * }
 * }</pre>
 *
 * <p>Work takes no time, and neither does a flush of the log. The clock moves only while the test waits for something and
 * every session sleeps, and then goes straight to the next timer, so a timeout costs no real time.
 *
 * <p>What does not go as the test says throws an {@link AssertionError}, whose message ends with the story so far.
 */
public final class Story implements AutoCloseable {
    /** Enough latches for a statement on some 100,000 rows, and few enough to end an endless retry in seconds. */
    private static final long MAX_ACTIONS = 2_000_000;

    private static final long EVENTS_SHOWN_IN_A_ROW = 500;

    private static final Duration PATIENCE = Duration.ofHours(1);

    final LogicalRuntime runtime = LogicalRuntime.inOrder();
    final Engine engine;
    final SessionColumns columns;

    /** Calls that have failed or still wait, and that the test has not asked about. */
    final Set<Call> unnoticed = new LinkedHashSet<>();

    private final SqlEngine sql;
    private final Map<String, Actor> actors = new LinkedHashMap<>();
    private final Actor narrator;
    private boolean closed;

    private Story(Variant variant) {
        runtime.limitActions(MAX_ACTIONS);
        engine = new Engine(runtime, variant);
        SqlDatabase tables = new SqlDatabase(engine);
        tables.startClockAt(0);
        sql = new SqlEngine(Internals.database(engine), tables);
        columns = new SessionColumns(engine, EVENTS_SHOWN_IN_A_ROW);
        narrator = new Actor(this, sql.connect("the story"), columns::sayAcross);
    }

    /** Begins a story under a variant in any form that {@link Variants#factory} takes, and runs each text of SQL. */
    public static Story of(String variant, String... setup) {
        return of(Variants.factory(variant), setup);
    }

    /** The same, under a variant of one's own. */
    public static Story of(Supplier<? extends Variant> variant, String... setup) {
        Story story = new Story(variant.get());
        try {
            List.of(setup).forEach(story::sql);
        } catch (Throwable e) {
            story.free();
            throw e;
        }
        return story;
    }

    /**
     * Opens a session, which gets a column of its own.
     *
     * @throws IllegalArgumentException if the story has one of this name
     */
    public Actor session(String name) {
        if (actors.containsKey(name)) {
            throw new IllegalArgumentException("the story already has a session named " + name);
        }
        SqlConnection connection = sql.connect(name);
        int column = columns.add(Internals.backend(connection.session));
        Actor actor = new Actor(this, connection, text -> columns.say(column, text));
        actors.put(name, actor);
        return actor;
    }

    /** Opens a session, and begins a READ COMMITTED transaction in it. */
    public Actor begin(String name) {
        return session(name).begins();
    }

    public Actor begin(String name, Isolation isolation) {
        return session(name).begins(isolation);
    }

    /**
     * Runs SQL in a session of the story's own, to set up tables or to see what has been committed. It must neither fail
     * nor wait. The arguments are as for {@link SqlClient#execute}.
     */
    public QueryResult sql(String sql, @Nullable Object... args) {
        Call call = narrator.runs(sql, args);
        if (!call.isDone()) {
            unnoticed.remove(call);
            throw failure(call + ", so it needs a session of its own");
        }
        return call.result();
    }

    /** The database, for the tables of {@link io.tuplock.Statement}s, and for its counters and waits. The story closes it. */
    public Database database() {
        return sql.database();
    }

    /**
     * Lets time pass. Timers that are due by its end fire in their order.
     *
     * @throws IllegalArgumentException if the time is negative
     */
    public void pass(Duration time) {
        if (time.isNegative()) {
            throw new IllegalArgumentException("time cannot go back, by " + time.negated());
        }
        checkOpen();
        runtime.pass(time);
    }

    /** The time on the story's clock, which began at zero. */
    public Duration elapsed() {
        return Duration.ofNanos(runtime.nanoTime());
    }

    /**
     * Ends every session, and frees the pages.
     *
     * @throws AssertionError if the heap is unsound, or a call failed or still waits and the test never asked about it
     */
    @Override
    public void close() {
        if (closed) {
            return;
        }
        List<String> faults = new ArrayList<>();
        unnoticed.forEach(call -> faults.add(call + ", and the test did not expect it"));
        try {
            checkOpen();
            // A statement that still waits holds pins, which the check would take for leaked.
            engine.backends().forEach(Backend::terminate);
            runtime.runReady();
            faults.addAll(engine.faults());
        } finally {
            free();
        }
        if (!faults.isEmpty()) {
            throw failure(String.join("; ", faults));
        }
    }

    /** The story so far, with a column for each session, and one for the tuple headers and the wait queues. */
    @Override
    public String toString() {
        return columns.text();
    }

    /** Lets time pass until the condition holds, or no timer is left within an hour. */
    void await(BooleanSupplier condition) {
        if (!condition.getAsBoolean()) {
            checkOpen();
            runtime.runUntil(condition, runtime.nanoTime() + PATIENCE.toNanos());
        }
    }

    void checkOpen() {
        if (closed) {
            throw new IllegalStateException("the story is closed");
        } else if (!engine.backends().contains(narrator.backend)) {
            throw new IllegalStateException("the story's database was closed; leave that to the story");
        }
    }

    AssertionError failure(String message) {
        return failure(message, null);
    }

    AssertionError failure(String message, @Nullable Throwable cause) {
        return new AssertionError(
                message + "\n\nThe story, under " + engine.variant().name() + ":\n\n" + this, cause);
    }

    private void free() {
        closed = true;
        try (sql) {
            runtime.close();
        }
    }
}
