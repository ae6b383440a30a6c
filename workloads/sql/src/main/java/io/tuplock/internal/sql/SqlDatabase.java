package io.tuplock.internal.sql;

import io.tuplock.internal.backend.Backend;
import io.tuplock.internal.backend.Engine;
import io.tuplock.internal.runtime.Proc;
import io.tuplock.internal.sql.ast.Stmt;
import io.tuplock.internal.sql.catalog.Catalog;
import io.tuplock.internal.sql.catalog.SharedCatalog;
import io.tuplock.internal.sql.client.SqlSession;
import io.tuplock.internal.sql.function.Functions;
import io.tuplock.internal.sql.parser.SqlText;
import io.tuplock.internal.sql.session.LocalSession;
import io.tuplock.internal.sql.type.Timestamps;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;

/** The tables and functions of one engine, and the source of its SQL sessions. Any thread may connect. */
public final class SqlDatabase {
    private final Engine engine;
    private final SharedCatalog catalog;
    private final Functions functions;
    private final Function<String, List<Stmt>> parser;
    private final boolean serializableAsRepeatableRead;

    /** The timestamp at which the runtime's clock read 0; unset until the first session can read that clock. */
    private final AtomicLong clockOrigin = new AtomicLong(Long.MIN_VALUE);

    public SqlDatabase(Engine engine) {
        this(engine, false);
    }

    public SqlDatabase(Engine engine, boolean serializableAsRepeatableRead) {
        this(engine, serializableAsRepeatableRead, new Functions(), SqlText::parse);
    }

    /** For many short-lived databases, which can share their functions and the parse trees of their queries. */
    public SqlDatabase(
            Engine engine,
            boolean serializableAsRepeatableRead,
            Functions functions,
            Function<String, List<Stmt>> parser) {
        this.engine = engine;
        this.functions = functions;
        this.parser = parser;
        this.catalog = new SharedCatalog(engine.runtime());
        this.serializableAsRepeatableRead = serializableAsRepeatableRead;
    }

    public Engine engine() {
        return engine;
    }

    public Functions functions() {
        return functions;
    }

    /** The definitions that have been committed so far. */
    public Catalog catalog() {
        return catalog.committed();
    }

    /** Fixes the timestamp at which the runtime began, so that now() is the same in every run. Call it first. */
    public void startClockAt(long timestamp) {
        clockOrigin.set(timestamp);
    }

    /** Starts a session on a backend of its own, which does everything as {@code proc}. */
    public SqlSession connect(Proc proc) {
        return attach(engine.connect(proc));
    }

    /** Starts a session on a backend that is outside any transaction, and has no other SQL session. */
    public SqlSession attach(Backend backend) {
        Proc proc = backend.proc();
        long origin = Timestamps.of(Instant.now()) - TimeUnit.NANOSECONDS.toMicros(proc.nanoTime());
        clockOrigin.compareAndSet(Long.MIN_VALUE, origin);
        return new LocalSession(backend, catalog, functions, parser, clockOrigin.get(), serializableAsRepeatableRead);
    }
}
