package io.tuplock.internal.jmh;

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

/** Autocommit updates by key, with no hold time, on two threads or as many as JMH's {@code -t} says. */
@Fork(value = 5, jvmArgsAppend = "-XX:+UseParallelGC")
@Warmup(iterations = 4, time = 50, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 20, time = 50, timeUnit = TimeUnit.MILLISECONDS)
@Threads(2)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@SuppressWarnings("NullAway.Init") // JMH runs the set-up methods first.
public class Contention {
    public enum Level {
        /** A million tellers. */
        LOW,
        /** One teller, so that any two threads that run at once meet. */
        HIGH
    }

    @State(Scope.Benchmark)
    public static class Tellers {
        @Param
        public Level contention;

        private Deposits ledger;

        @Setup
        public void load(VariantParam variant, BenchmarkParams run) throws Exception {
            int rows = contention == Level.LOW ? 1_000_000 : 1;
            TuplockBank bank = new TuplockBank(variant.create(), rows, true).withAutovacuum();
            ledger = new Deposits(bank, rows, run.getThreads()).warmUp();
            Work.watch(bank.sessions());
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
    public void update(Client client) throws Exception {
        client.teller.transact();
    }
}
