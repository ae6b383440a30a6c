package io.tuplock.internal.jmh.peers;

import io.tuplock.internal.jmh.bank.Bank;
import io.tuplock.internal.jmh.bank.Deposits;
import io.tuplock.internal.jmh.bank.TuplockBank;
import io.tuplock.variant.Variants;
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
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.ThreadParams;

/** One committed increment in one store. {@code jmh/run peers} runs it for each store, table and thread count. */
@Fork(
        value = 1,
        jvmArgsAppend = {"-Xms3g", "-Xmx3g", "-XX:+UseParallelGC", "--enable-native-access=ALL-UNNAMED"})
@Warmup(iterations = 1, time = 500, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 1, time = 3)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@SuppressWarnings("NullAway.Init") // JMH runs the set-up methods first.
public class Peers {
    public enum Store {
        TUPLOCK("tuplock"),
        H2_MVSTORE("H2 MVStore"),
        H2_JDBC("H2 JDBC"),
        ROCKSDB("RocksDB"),
        ROCKSDB_UNORDERED("RocksDB unordered"),
        FLOOR("floor");

        private final String label;

        Store(String label) {
            this.label = label;
        }

        public String label() {
            return label;
        }

        /** The key-value stores have no other way to find a row. */
        public boolean canScan() {
            return this == TUPLOCK || this == H2_JDBC;
        }
    }

    @State(Scope.Benchmark)
    public static class Tellers {
        @Param
        public Store store;

        @Param("100")
        public int rows;

        @Param("true")
        public boolean indexed;

        private Bank bank;
        private Deposits ledger;

        @Setup
        public void load(BenchmarkParams run) throws Exception {
            if (!indexed && !store.canScan()) {
                throw new IllegalArgumentException(store + " finds rows only by key");
            }
            bank = switch (store) {
                case TUPLOCK -> new TuplockBank(Variants.create("master"), rows, indexed).withAutovacuum();
                case H2_MVSTORE -> new H2StoreBank(rows);
                case H2_JDBC -> new H2JdbcBank(rows, indexed);
                case ROCKSDB -> new RocksBank(rows, false);
                case ROCKSDB_UNORDERED -> new RocksBank(rows, true);
                case FLOOR -> new FloorBank(rows);
            };
            ledger = new Deposits(bank, rows, run.getThreads()).warmUp();
        }

        @TearDown
        public void check() throws Exception {
            ledger.checkAndClose();
        }
    }

    @State(Scope.Thread)
    public static class Client {
        private Deposits.Teller teller;

        @Setup
        public void connect(Tellers tellers, ThreadParams thread) {
            teller = tellers.ledger.teller(thread.getThreadIndex());
        }
    }

    @Benchmark
    public void transact(Client client) throws Exception {
        client.teller.transact();
    }
}
