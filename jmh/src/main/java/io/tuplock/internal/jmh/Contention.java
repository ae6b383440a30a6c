package io.tuplock.internal.jmh;

import io.tuplock.Session;
import io.tuplock.internal.jmh.bank.Deposits;
import io.tuplock.internal.jmh.bank.TuplockBank;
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
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.ThreadParams;

/** Autocommit teller updates with no hold time, by variant, contention and thread count. */
@Fork(1)
@Warmup(iterations = 1, time = 1)
@Measurement(iterations = 4, time = 500, timeUnit = TimeUnit.MILLISECONDS)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@SuppressWarnings("NullAway.Init") // JMH runs the set-up methods first.
public class Contention {
    public enum Level {
        /** A million tellers, by primary key. */
        LOW,
        /** The published table: a hundred tellers and no index. */
        HIGH
    }

    @State(Scope.Benchmark)
    public static class Tellers {
        @Param
        public Level contention;

        private TuplockBank bank;
        private Deposits ledger;

        @Setup
        public void load(VariantParam variant, BenchmarkParams run) throws Exception {
            int rows = contention == Level.LOW ? 1_000_000 : 100;
            bank = new TuplockBank(variant.create(), rows, contention == Level.LOW).withAutovacuum();
            ledger = new Deposits(bank, rows, run.getThreads()).warmUp();
        }

        @TearDown
        public void check() throws Exception {
            ledger.checkAndClose();
        }
    }

    @State(Scope.Thread)
    public static class Client {
        private Session session;
        private Deposits.Teller teller;

        @Setup
        public void connect(Tellers tellers, ThreadParams thread) {
            session = tellers.bank.session(thread.getThreadIndex());
            teller = tellers.ledger.teller(thread.getThreadIndex());
        }

        void transact(Work work) throws Exception {
            work.watch(session);
            teller.transact();
        }
    }

    @Benchmark
    @Threads(1)
    public void threads01(Client client, Work work) throws Exception {
        client.transact(work);
    }

    @Benchmark
    @Threads(2)
    public void threads02(Client client, Work work) throws Exception {
        client.transact(work);
    }

    @Benchmark
    @Threads(50)
    public void threads50(Client client, Work work) throws Exception {
        client.transact(work);
    }
}
