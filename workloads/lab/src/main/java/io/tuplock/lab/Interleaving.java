package io.tuplock.lab;

import io.tuplock.internal.explore.Scheduler;
import io.tuplock.internal.scenario.Dialogue;
import io.tuplock.internal.scenario.Execution;
import io.tuplock.internal.scenario.Premises;
import io.tuplock.internal.scenario.Scenario;
import io.tuplock.internal.spec.Spec;
import io.tuplock.internal.sql.client.ResultSink;
import io.tuplock.internal.sql.client.SqlSession;
import io.tuplock.variant.Variant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One run of a test under one of its {@link Interleavings}. The test declares its tables and sessions, calls {@link #run}
 * once, and then looks at what came of it.
 *
 * <pre>{@code
 * Interleavings.of("master").forEach(schedule -> {
 *     schedule.setup("CREATE TABLE t (n int); INSERT INTO t VALUES (0)");
 *     schedule.session("alice", sql -> sql.execute("UPDATE t SET n = n + 10"));
 *     schedule.session("bob", sql -> sql.execute("UPDATE t SET n = n + 1"));
 *     schedule.run();
 *     assertEquals(11, schedule.sql("SELECT n FROM t").longValue());
 * });
 * }</pre>
 *
 * <p>One session runs at a time, so they may write to the test's variables. They should not read what another has written
 * there, since the search varies only the orders that the database can tell apart.
 */
public final class Interleaving {
    private final Variant variant;
    private final Scheduler scheduler;
    private final Execution.Observer observer;
    private final List<String> setup = new ArrayList<>();
    private final Map<String, Dialogue> sessions = new LinkedHashMap<>();
    private boolean begun;
    private boolean freed;
    private @Nullable Execution execution;
    private @Nullable SqlClient reader;
    private @Nullable Throwable failure;

    /** Leaves the test where the run had no end for it to look at. */
    private static final class CutShort extends Error {
        private static final long serialVersionUID = 1;

        CutShort() {
            super("this schedule ends here", null, false, false);
        }
    }

    private Interleaving(Variant variant, Scheduler scheduler, Execution.Observer observer) {
        this.variant = variant;
        this.scheduler = scheduler;
        this.observer = observer;
    }

    /** Adds SQL that runs before the sessions begin. */
    public Interleaving setup(String sql) {
        checkNotBegun();
        setup.add(Objects.requireNonNull(sql, "sql"));
        return this;
    }

    /**
     * Adds a session. Whatever its code throws fails the test, so it must catch the errors that it expects. A transaction
     * that it leaves open is rolled back.
     *
     * @throws IllegalArgumentException if there is one of this name
     */
    public Interleaving session(String name, Consumer<SqlClient> code) {
        checkNotBegun();
        if (sessions.putIfAbsent(name, server -> new CodeDialogue(server, this::fail).run(code)) != null) {
            throw new IllegalArgumentException("the test already has a session named " + name);
        }
        return this;
    }

    /** Adds a session that sends these texts, one after another. */
    public Interleaving session(String name, String... statements) {
        return session(name, sql -> List.of(statements).forEach(sql::execute));
    }

    /**
     * Runs the sessions to their ends. It leaves the test by an {@link Error}, which the test must let pass, if the run has
     * failed, or turns out to repeat an earlier one.
     */
    public Interleaving run() {
        checkNotBegun();
        if (sessions.isEmpty()) {
            throw new IllegalStateException("the test has no session to run");
        }
        begun = true;
        Execution ended = Execution.runAndKeep(scenario(), variant, scheduler, observer);
        execution = ended;
        ended.fault().ifPresent(fault -> failure = new AssertionError(fault.headline(), failure));
        if (failure != null || ended.outcome().isEmpty()) {
            throw new CutShort();
        }
        return this;
    }

    /** After {@link #run}, sends SQL in a new session, as {@link SqlClient#execute} does. */
    public QueryResult sql(String sql, @Nullable Object... args) {
        if (execution == null || freed) {
            throw new IllegalStateException("sql() is for the rest of the test, after run()");
        } else if (reader == null) {
            SqlSession session =
                    execution.sql().orElseThrow().connect(execution.runtime().newProc("the test"));
            reader = new Queries((shown, exchange) -> exchange.run(session, ResultSink.DISCARD));
        }
        return reader.execute(sql, args);
    }

    /** Runs a test once. What it throws before it has a run to blame is thrown on. */
    static Interleaving play(
            Consumer<Interleaving> test, Variant variant, Scheduler scheduler, Execution.Observer observer) {
        Interleaving once = new Interleaving(variant, scheduler, observer);
        try {
            test.accept(once);
        } catch (CutShort e) {
            return once;
        } catch (Exception | AssertionError e) { // JUnit throws a test's checked exceptions undeclared.
            if (once.execution == null) {
                throw e;
            }
            once.fail(e);
        } finally {
            once.free();
        }
        if (once.execution == null) {
            throw new IllegalStateException("the test never ran its sessions: call run()");
        }
        return once;
    }

    Execution execution() {
        return Objects.requireNonNull(execution);
    }

    Optional<Throwable> failure() {
        return Optional.ofNullable(failure);
    }

    private Scenario scenario() {
        List<Spec.Session> named = new ArrayList<>();
        for (String name : sessions.keySet()) {
            List<Spec.Step> steps = List.of(new Spec.Step(name, named.size(), name));
            named.add(new Spec.Session(name, Optional.empty(), steps, Optional.empty()));
        }
        Spec spec = new Spec(setup, Optional.empty(), named, List.of());
        return new Scenario("the test", Scenario.Language.SQL, spec, Premises.NONE, sessions);
    }

    private void fail(Throwable thrown) {
        if (failure == null) {
            failure = thrown;
        }
    }

    private void free() {
        freed = true;
        if (execution != null) {
            execution.free();
        }
    }

    private void checkNotBegun() {
        if (begun) {
            throw new IllegalStateException("the sessions have been run already");
        }
    }
}
