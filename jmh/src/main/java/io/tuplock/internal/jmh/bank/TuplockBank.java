package io.tuplock.internal.jmh.bank;

import io.tuplock.Column;
import io.tuplock.Database;
import io.tuplock.Session;
import io.tuplock.Statement;
import io.tuplock.Table;
import io.tuplock.internal.access.Internals;
import io.tuplock.model.TuplockException;
import io.tuplock.variant.Variant;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/** pgbench_tellers through the library. */
public final class TuplockBank implements Bank {
    private static final int TID = 0;
    private static final int BALANCE = 2;
    private static final long MIN_VACUUM_PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(20);
    private static final int PAUSE_PER_VACUUM_TIME = 20;

    private final Database database;
    private final Table table;
    private final Statement add;
    private final List<Session> clients = new ArrayList<>();
    private final AtomicLong retries = new AtomicLong();
    private CompletableFuture<Void> vacuum = CompletableFuture.completedFuture(null);
    private final CountDownLatch stop = new CountDownLatch(1);

    public TuplockBank(Variant variant, int rows, boolean indexed) {
        this(variant, rows, indexed, 100);
    }

    public TuplockBank(Variant variant, int rows, boolean indexed, int fillfactor) {
        database = Database.open(variant);
        table = database.createTable(
                "pgbench_tellers",
                fillfactor,
                indexed ? Column.int4("tid").primaryKey() : Column.int4("tid"),
                Column.int4("bid"),
                Column.int4("tbalance"),
                Column.character("filler", 84));
        Statement update = table.update((old, row, args) -> row.setInt(BALANCE, old.getInt(BALANCE) + args.getInt(1)));
        add = indexed ? update.byKey() : update.where((row, args) -> row.getInt(TID) == args.getInt(0));
        Statement insert = table.insert();
        try (Session loader = database.openSession()) {
            loader.begin();
            for (int tid = 1; tid <= rows; tid++) {
                loader.executeUnboxed(insert, tid, 1 + (tid - 1) / 10, 0);
            }
            loader.commit();
        }
    }

    /** Vacuums in the background for at most a twentieth of one core, so that the table reaches a steady size. */
    public TuplockBank withAutovacuum() {
        Session session = database.openSession("autovacuum");
        ThreadMXBean threads = ManagementFactory.getThreadMXBean();
        vacuum = CompletableFuture.runAsync(() -> {
            long pause = MIN_VACUUM_PAUSE_NANOS;
            while (!stopsWithin(pause)) {
                // CPU time, because among many busy threads a pass takes far longer on the wall than it costs.
                long start = threads.getCurrentThreadCpuTime();
                session.vacuum(table);
                long spent = threads.getCurrentThreadCpuTime() - start;
                pause = Math.max(MIN_VACUUM_PAUSE_NANOS, PAUSE_PER_VACUUM_TIME * spent);
            }
        });
        return this;
    }

    @Override
    public void maintain() {
        try (Session session = database.openSession()) {
            session.vacuum(table);
        }
    }

    public Database database() {
        return database;
    }

    public Table table() {
        return table;
    }

    @Override
    public Client connect() {
        Session session = database.openSession();
        clients.add(session);
        return (tid, delta) -> add(session, tid, delta);
    }

    /** A variant may abort a transaction sooner than let it wait. */
    private void add(Session session, int tid, int delta) {
        while (true) {
            try {
                session.executeUnboxed(add, tid, delta);
                return;
            } catch (TuplockException e) {
                if (!e.isRetryable()) {
                    throw e;
                }
                retries.incrementAndGet();
            }
        }
    }

    /** Those of all clients so far. */
    public long retries() {
        return retries.get();
    }

    /** Those of the clients, in the order in which they connected. */
    public List<Session> sessions() {
        return List.copyOf(clients);
    }

    @Override
    public long totalBalance() {
        stop.countDown();
        vacuum.join();
        List<String> faults = Internals.engine(database).faults();
        if (!faults.isEmpty()) {
            throw new IllegalStateException("the heap is unsound: " + faults);
        }
        long[] total = {0};
        database.openSession().query(table.select(), row -> total[0] += row.getInt(BALANCE));
        return total[0];
    }

    @Override
    public void close() {
        database.close();
    }

    private boolean stopsWithin(long nanos) {
        try {
            return stop.await(nanos, TimeUnit.NANOSECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return true;
        }
    }
}
