package io.tuplock.internal.server;

import io.tuplock.internal.sql.catalog.CatalogObject;
import io.tuplock.internal.sql.catalog.TableDef;
import io.tuplock.internal.sql.client.Errors;
import io.tuplock.internal.sql.client.ResultSink;
import io.tuplock.internal.sql.client.SqlSession;
import io.tuplock.internal.sql.type.Texts;
import io.tuplock.model.Counter;
import io.tuplock.model.Counters;
import io.tuplock.model.TuplockException;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/**
 * Vacuums in the background, on a backend of its own. It never waits for a table lock.
 *
 * <p>PostgreSQL decides table by table, from statistics that tuplock does not keep. Here a round happens once enough
 * rows have changed anywhere, and takes every table that has outgrown its first page.
 */
final class Autovacuum implements Runnable {
    /** As autovacuum_vacuum_threshold. */
    private static final long THRESHOLD_ROWS = 50;

    /** After so many transactions every table is vacuumed, whatever its options, so that its old xids are frozen. */
    private static final long FREEZE_TRANSACTIONS = 50_000_000;

    private final Server server;
    private final Duration pause;
    private final CountDownLatch stopped = new CountDownLatch(1);
    private long rowsAtLastRound;
    private long transactionsAtLastFreeze;

    Autovacuum(Server server, Duration pause) {
        this.server = server;
        this.pause = pause;
    }

    @Override
    public void run() {
        try {
            while (!pause.isZero() && !stopped.await(pause.toNanos(), TimeUnit.NANOSECONDS)) {
                round();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    void stop() {
        stopped.countDown();
    }

    void round() {
        Counters now = server.counters();
        long rows = now.get(Counter.ROWS_UPDATED) + now.get(Counter.ROWS_DELETED) + now.get(Counter.ROWS_INSERTED);
        long transactions = now.get(Counter.COMMITS) + now.get(Counter.ROLLBACKS);
        boolean freeze = transactions - transactionsAtLastFreeze >= FREEZE_TRANSACTIONS;
        if (!freeze && rows - rowsAtLastRound <= THRESHOLD_ROWS) {
            return;
        }
        rowsAtLastRound = rows;
        transactionsAtLastFreeze = freeze ? transactions : transactionsAtLastFreeze;
        try (SqlSession session = server.database().connect(server.newProc("autovacuum"))) {
            for (CatalogObject object : server.database().catalog().objects()) {
                if (object instanceof TableDef table
                        && !table.isPartitioned()
                        && stopped.getCount() > 0
                        && (freeze || isWorthVacuuming(table))) {
                    vacuum(session, table);
                }
            }
        }
    }

    private static boolean isWorthVacuuming(TableDef table) {
        return table.options().autovacuum() && table.relation().peekPageCount() > 1;
    }

    private void vacuum(SqlSession session, TableDef table) {
        try {
            session.query(
                    "VACUUM (SKIP_LOCKED) " + Texts.identifier(table.schema()) + "." + Texts.identifier(table.name()),
                    ResultSink.DISCARD);
        } catch (TuplockException e) {
            if (!e.sqlState().equals(Errors.UNDEFINED_TABLE)) {
                server.log("autovacuum of " + table.name() + " failed: " + e.getMessage());
            }
        }
    }
}
