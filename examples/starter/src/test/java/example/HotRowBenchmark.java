package example;

import io.tuplock.Column;
import io.tuplock.Database;
import io.tuplock.Session;
import io.tuplock.Statement;
import io.tuplock.Table;
import io.tuplock.model.Counter;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Threads;
import org.openjdk.jmh.annotations.Warmup;

/** Two threads add to one row. Forks differ more than the iterations of one fork do, so there are several. */
@Threads(2)
@Fork(5)
@Warmup(iterations = 5, time = 1)
@Measurement(iterations = 3, time = 1)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
public class HotRowBenchmark {
    @State(Scope.Benchmark)
    public static class Bank {
        @Param({"master", "patient"})
        public String variant;

        Database db;
        Table table;
        Statement add;

        @Setup
        public void open() {
            db = Database.open(variant);
            table = db.createTable("t", Column.int4("id").primaryKey(), Column.int8("n"));
            add = table.update((old, row, args) -> row.setLong(1, old.getLong(1) + 1))
                    .byKey();
            db.openSession().execute(table.insert(), 1, 0L);
        }

        /** A variant that loses updates gets no figure, and one that was never put to work is shown as such. */
        @TearDown
        public void check() {
            try (Database closing = db) {
                long updates = db.counters().get(Counter.ROWS_UPDATED);
                Object balance = db.openSession().rows(table.select()).get(0).get(1);
                if (!balance.equals(updates)) {
                    throw new IllegalStateException(updates + " updates left a balance of " + balance);
                }
                System.out.printf(
                        "%.1f conflicts in 100 updates; ",
                        100.0 * db.counters().get(Counter.TM_UPDATED) / updates);
            }
        }
    }

    @State(Scope.Thread)
    public static class Client {
        Session session;

        @Setup
        public void connect(Bank bank) {
            session = bank.db.openSession();
        }
    }

    @Benchmark
    public void update(Bank bank, Client client) {
        if (client.session.executeUnboxed(bank.add, 1) != 1) {
            throw new IllegalStateException("the update missed its row");
        }
    }
}
