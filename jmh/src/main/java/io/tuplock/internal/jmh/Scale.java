package io.tuplock.internal.jmh;

import io.tuplock.internal.access.Internals;
import io.tuplock.internal.jmh.bank.Deposits;
import io.tuplock.internal.jmh.bank.TuplockBank;
import io.tuplock.variant.Variants;
import java.lang.management.ManagementFactory;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.AuxCounters;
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
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.ThreadParams;

/** Updates by key under {@code master}, at the usual numbers of rows and clients and at ten times each. */
@Fork(1)
@Warmup(iterations = 1, time = 2)
@Measurement(iterations = 1, time = 8) // JMH would add up the memory of several.
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@SuppressWarnings("NullAway.Init") // JMH runs the set-up methods first.
public class Scale {
    @State(Scope.Benchmark)
    public static class Tellers {
        @Param({"1000000", "10000000"})
        public int rows;

        private Deposits ledger;
        private long bytes;

        @Setup
        public void load(BenchmarkParams run) throws Exception {
            TuplockBank bank = new TuplockBank(Variants.create("master"), rows, true).withAutovacuum();
            ledger = new Deposits(bank, rows, run.getThreads()).warmUp();
            ManagementFactory.getMemoryMXBean().gc();
            bytes = ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed()
                    + Internals.engine(bank.database()).storage().memory().allocatedBytes();
        }

        @TearDown
        public void check() throws Exception {
            ledger.checkAndClose();
        }
    }

    @State(Scope.Thread)
    @AuxCounters(AuxCounters.Type.EVENTS)
    public static class Client {
        private Deposits.Teller teller;
        private long bytes;

        @Setup
        public void connect(Tellers tellers, ThreadParams thread) {
            teller = tellers.ledger.teller(thread.getThreadIndex());
            bytes = thread.getThreadIndex() == 0 ? tellers.bytes : 0;
        }

        /** In use after the warm-up, on the Java heap and off it. */
        public long mebibytes() {
            return bytes >> 20;
        }
    }

    @Benchmark
    @Threads(50)
    public void clients050(Client client) throws Exception {
        client.teller.transact();
    }

    @Benchmark
    @Threads(500)
    public void clients500(Client client) throws Exception {
        client.teller.transact();
    }
}
