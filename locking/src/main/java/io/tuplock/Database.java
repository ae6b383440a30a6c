package io.tuplock;

import io.tuplock.internal.backend.Engine;
import io.tuplock.internal.index.ColumnKey;
import io.tuplock.internal.runtime.LogDevice;
import io.tuplock.internal.runtime.Proc;
import io.tuplock.internal.table.HeapSession;
import io.tuplock.internal.table.Persistence;
import io.tuplock.internal.table.Relation;
import io.tuplock.internal.threads.ThreadsRuntime;
import io.tuplock.internal.tuple.Attribute;
import io.tuplock.internal.tuple.TupleDesc;
import io.tuplock.model.Counters;
import io.tuplock.model.LockMode;
import io.tuplock.model.Row;
import io.tuplock.model.SqlState;
import io.tuplock.model.TuplockException;
import io.tuplock.variant.Variant;
import io.tuplock.variant.Variants;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * An in-memory database that runs one variant of the update path. Thread-safe.
 *
 * <p>Its pages are off-heap, and only {@link #close} frees them. After that every other method but {@link #counters}
 * throws {@link IllegalStateException}. Tables and indexes are made at once, outside any transaction.
 */
public final class Database implements AutoCloseable {
    final Engine engine;

    private final Map<Integer, Session> sessions = new ConcurrentSkipListMap<>();
    private final Set<String> relationNames = new ConcurrentSkipListSet<>();
    private final AtomicInteger unnamedSessions = new AtomicInteger();
    private final AtomicBoolean closed = new AtomicBoolean();
    /** One for each open session, and one until the database is closed. The last to go frees the memory. */
    private final AtomicInteger users = new AtomicInteger(1);

    Database(Engine engine) {
        this.engine = engine;
    }

    /**
     * Opens a database with a variant in any form that {@link Variants#factory} takes, such as {@code master}.
     *
     * @throws IllegalArgumentException if the variant cannot be had
     * @throws IllegalStateException if the JVM lacks the flag for off-heap memory, which the message names
     */
    public static Database open(String variant) {
        return open(Variants.create(variant));
    }

    /**
     * Opens a database that may take as much memory off the heap as the JVM may take on it.
     *
     * @throws IllegalStateException if the JVM lacks the flag for off-heap memory
     */
    public static Database open(Variant variant) {
        return open(variant, Engine.Options.DEFAULT.maxMemoryBytes());
    }

    /**
     * Opens a database in which a statement raises 53200 rather than take more memory than this.
     *
     * @throws IllegalArgumentException if the limit is not positive
     * @throws IllegalStateException if the JVM lacks the flag for off-heap memory
     */
    public static Database open(Variant variant, long maxMemoryBytes) {
        return open(variant, maxMemoryBytes, LogDevice.DEFAULT_LATENCY);
    }

    /**
     * As {@link #open(Variant, long)}, with the time that a flush of the log takes, which is otherwise 200 µs. See {@link
     * #createLoggedTable}.
     *
     * @throws IllegalArgumentException if the limit is not positive, or the latency is not from 0 to 1 s
     */
    public static Database open(Variant variant, long maxMemoryBytes, Duration flushLatency) {
        Engine.Options options = new Engine.Options(maxMemoryBytes, Engine.Options.DEFAULT.firstXid());
        return new Database(new Engine(new ThreadsRuntime(0, flushLatency), variant, options));
    }

    /**
     * Opens a session with a name of its own. It lasts until it or the database is closed. Raises 53300 if too many are
     * open.
     */
    public Session openSession() {
        return openSession("session-" + unnamedSessions.incrementAndGet());
    }

    /** As {@link #openSession()}, with the name that {@link #waits} will call it by. */
    public Session openSession(String name) {
        return openSession(engine.runtime().newProc(name));
    }

    /**
     * Makes an unlogged table, with a unique index if it has a primary key. Raises 42P07 if a table or index has this
     * name, and 54011 if there are more than 1,600 columns.
     *
     * @throws IllegalArgumentException if two columns have one name
     */
    public Table createTable(String name, Column... columns) {
        return createTable(name, 100, columns);
    }

    /**
     * As {@link #createTable(String, Column...)}, but inserts fill each page only to {@code fillfactor} percent.
     *
     * @throws IllegalArgumentException if that is not from 10 to 100
     */
    public Table createTable(String name, int fillfactor, Column... columns) {
        return createTable(name, fillfactor, Persistence.UNLOGGED, columns);
    }

    /**
     * As {@link #createTable(String, Column...)}, but a transaction that changes the table or locks its rows waits at its
     * commit for the log to be flushed. Nothing is written: a flush only takes time.
     */
    public Table createLoggedTable(String name, Column... columns) {
        return createLoggedTable(name, 100, columns);
    }

    /** As {@link #createLoggedTable(String, Column...)}, with a fillfactor from 10 to 100. */
    public Table createLoggedTable(String name, int fillfactor, Column... columns) {
        return createTable(name, fillfactor, Persistence.LOGGED, columns);
    }

    private Table createTable(String name, int fillfactor, Persistence persistence, Column[] columns) {
        if (Arrays.stream(columns).map(Column::name).distinct().count() < columns.length) {
            throw new IllegalArgumentException("table " + name + " names a column twice: " + List.of(columns));
        }
        Relation.checkFillfactor(fillfactor);
        TupleDesc desc = new TupleDesc(Arrays.stream(columns)
                .map(column -> new Attribute(column.name(), column.type.storedLength))
                .toList());
        int[] key = IntStream.range(0, columns.length)
                .filter(n -> columns[n].isPrimaryKey)
                .toArray();
        return withSession(session -> {
            claim(name);
            String keyName = key.length == 0 ? "" : claimPrimaryKeyName(name);
            HeapSession heap = session.backend.heap();
            Table table =
                    new Table(this, engine.storage().createRelation(heap, name, desc, persistence), List.of(columns));
            table.relation.setFillfactor(fillfactor);
            if (key.length > 0) {
                engine.storage().createIndex(heap, table.relation, keyName, new ColumnKey(key), true);
            }
            return table;
        });
    }

    /**
     * Builds an index for {@link Statement#byIndex}. Like CREATE INDEX, it waits for the table's open writers. Raises
     * 42P07 if a table or index has this name.
     *
     * @throws IllegalArgumentException if the table is another database's, or the columns are none or not its own
     */
    public void createIndex(Table table, String name, String... columns) {
        createIndex(table, name, false, columns);
    }

    /**
     * As {@link #createIndex}, and raises 23505 if two rows have the same values. The columns become a key, so changing
     * one takes the exclusive row lock.
     */
    public void createUniqueIndex(Table table, String name, String... columns) {
        createIndex(table, name, true, columns);
    }

    /**
     * Every stored version that {@code wanted} accepts, dead or alive, each row's from oldest to newest. Looking sets no
     * hint bit and prunes nothing. Like any reader, it waits while the table is locked ACCESS EXCLUSIVE.
     *
     * @throws IllegalArgumentException if the table is another database's
     */
    public List<RowVersion> versions(Table table, Predicate<Row> wanted) {
        List<RowVersion> versions = new ArrayList<>();
        withTableLock(table, LockMode.ACCESS_SHARE, heap -> versions.addAll(VersionChains.read(heap, table, wanted)));
        return List.copyOf(versions);
    }

    /** Who waits for whom, at one moment. */
    public List<Wait> waits() {
        return withSession(session -> engine.lockManager().locks(session.backend.proc()).stream()
                .filter(lock -> !lock.granted())
                .map(lock -> new Wait(
                        engine.nameOf(lock.pid()),
                        lock.describe(),
                        lock.blockers().stream().map(engine::nameOf).toList()))
                .toList());
    }

    /** The sum over all sessions, closed ones too. It is exact while none is in a call. */
    public Counters counters() {
        return engine.counters();
    }

    /** Closes every session. The memory is freed now, or else as soon as the last running statement has stopped. */
    @Override
    public void close() {
        if (!closed.getAndSet(true)) {
            // First, so that no waiter goes on to commit when its blocker is rolled back.
            sessions.values().forEach(session -> session.backend.terminate());
            sessions.values().forEach(Session::close);
            dropUser();
        }
    }

    Session openSession(Proc proc) {
        if (closed.get() || users.getAndUpdate(count -> count == 0 ? 0 : count + 1) == 0) {
            throw new IllegalStateException("the database is closed");
        }
        Session session;
        try {
            session = new Session(this, engine.connect(proc));
        } catch (RuntimeException e) {
            dropUser();
            throw e;
        }
        sessions.put(session.backend.pid(), session);
        if (closed.get()) {
            session.close(); // The database closed meanwhile, and may have missed it.
        }
        return session;
    }

    void closed(Session session) {
        sessions.remove(session.backend.pid());
        dropUser();
    }

    Relation own(Table table) {
        if (table.database != this) {
            throw new IllegalArgumentException("table " + table.name() + " belongs to another database");
        }
        return table.relation;
    }

    private void createIndex(Table table, String name, boolean unique, String[] columns) {
        if (columns.length == 0) {
            throw new IllegalArgumentException("index " + name + " needs at least one column");
        }
        ColumnKey key =
                new ColumnKey(Arrays.stream(columns).mapToInt(table::column).toArray());
        claim(name);
        try {
            withTableLock(
                    table,
                    LockMode.SHARE,
                    heap -> engine.storage().createIndex(heap, table.relation, name, key, unique));
        } catch (RuntimeException e) {
            relationNames.remove(name);
            throw e;
        }
    }

    private String claimPrimaryKeyName(String table) {
        try {
            claim(Table.primaryKeyName(table));
            return Table.primaryKeyName(table);
        } catch (TuplockException e) {
            relationNames.remove(table);
            throw e;
        }
    }

    private void claim(String name) {
        if (!relationNames.add(name)) {
            throw new TuplockException(SqlState.DUPLICATE_TABLE, "relation \"" + name + "\" already exists");
        }
    }

    private void withTableLock(Table table, LockMode mode, Consumer<HeapSession> action) {
        withSession(session -> {
            session.backend.lockTable(own(table).id(), mode, true);
            action.accept(session.backend.heap());
            return table;
        });
    }

    /** Runs an action in a session of its own, outside any transaction, so that the counters do not show it. */
    private <T> T withSession(Function<Session, T> action) {
        try (Session session = openSession("database")) {
            return session.exclusively(() -> action.apply(session));
        }
    }

    private void dropUser() {
        if (users.decrementAndGet() == 0) {
            engine.close();
        }
    }
}
