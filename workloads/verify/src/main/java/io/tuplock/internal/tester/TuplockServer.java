package io.tuplock.internal.tester;

import io.tuplock.internal.backend.Engine;
import io.tuplock.internal.lmgr.LockInfo;
import io.tuplock.internal.logical.LogicalRuntime;
import io.tuplock.internal.runtime.Proc;
import io.tuplock.internal.spec.Spec;
import io.tuplock.internal.sql.SqlDatabase;
import io.tuplock.variant.Variant;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** A fresh tuplock database in logical time. It takes over the runtime, and closes it. */
public final class TuplockServer implements SpecDatabase, AutoCloseable {
    /** How a database is made. {@code variant} gives a fresh instance for each. */
    public record Options(Supplier<Variant> variant, boolean serializableAsRepeatableRead) {}

    private final LogicalRuntime runtime;
    private final Engine engine;
    private final SqlDatabase database;
    private final List<TuplockConnection> sessions = new ArrayList<>();

    public TuplockServer(LogicalRuntime runtime, Options options) {
        this.runtime = runtime;
        this.engine = new Engine(runtime, options.variant().get());
        this.database = new SqlDatabase(engine, options.serializableAsRepeatableRead());
    }

    /** All that isolationtester would print for a spec, on a database of its own. */
    public static String output(Spec spec, LogicalRuntime runtime, Options options, Duration patience) {
        try (TuplockServer server = new TuplockServer(runtime, options)) {
            return IsolationTester.output(spec, server, patience);
        }
    }

    public Engine engine() {
        return engine;
    }

    /** In the order they connected, without the control connection. */
    public List<TuplockConnection> sessions() {
        return List.copyOf(sessions);
    }

    @Override
    public Connection connectControl() {
        return connect("control connection");
    }

    @Override
    public Connection connectSession(String name) {
        TuplockConnection session = connect(name);
        sessions.add(session);
        return session;
    }

    @Override
    public List<String> faults() {
        return engine.faults();
    }

    private TuplockConnection connect(String name) {
        Proc proc = runtime.newProc(name);
        TuplockConnection connection = new TuplockConnection(runtime, proc, database.connect(proc), this::isBlocked);
        runtime.start(proc, connection::serve);
        return connection;
    }

    /** Mirrors pg_isolation_test_session_is_blocked. */
    private boolean isBlocked(int pid) {
        return engine.lockManager().peekSharedLocks().stream()
                .filter(lock -> lock.pid() == pid)
                .map(LockInfo::blockers)
                .anyMatch(blockers -> sessions.stream()
                        .anyMatch(session -> blockers.contains(session.backend().pid())));
    }

    @Override
    public void close() {
        try (engine) {
            runtime.close();
        }
    }
}
