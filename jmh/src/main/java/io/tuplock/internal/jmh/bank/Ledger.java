package io.tuplock.internal.jmh.bank;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;

/** Draws each thread's transactions and remembers their sum, so that a store that loses one gives no figure. */
public final class Ledger {
    private static final Duration WARM_UP = Duration.ofSeconds(2);
    private static final int WARM_UP_CLIENTS = 4;
    private static final int BURST_TRANSACTIONS = 2000;
    private static final int PAUSE_MILLIS = 10;

    private final Bank bank;
    private final int rows;
    private final List<Teller> tellers = new CopyOnWriteArrayList<>();

    public Ledger(Bank bank, int rows) {
        this.bank = bank;
        this.rows = rows;
    }

    public Teller newTeller(Bank.Client client, int seed) {
        Teller teller = new Teller(client, rows, seed);
        tellers.add(teller);
        return teller;
    }

    /**
     * Runs a few clients in bursts. Among fifty busy threads the JIT compiler gets almost no CPU, and a benchmark would
     * time the interpreter.
     */
    public Ledger warmUp() throws Exception {
        List<Callable<Teller>> bursts = new ArrayList<>();
        for (int client = 1; client <= WARM_UP_CLIENTS; client++) {
            Teller teller = newTeller(bank.connect(), -client);
            bursts.add(() -> {
                for (int i = 0; i < BURST_TRANSACTIONS; i++) {
                    teller.transact();
                }
                return teller;
            });
        }
        ExecutorService pool = Executors.newFixedThreadPool(WARM_UP_CLIENTS);
        try {
            for (long end = System.nanoTime() + WARM_UP.toNanos(); System.nanoTime() < end; ) {
                for (Future<Teller> burst : pool.invokeAll(bursts)) {
                    burst.get();
                }
                TimeUnit.MILLISECONDS.sleep(PAUSE_MILLIS);
            }
        } finally {
            pool.shutdown();
        }
        return this;
    }

    public void checkAndClose() throws Exception {
        long sent = tellers.stream().mapToLong(teller -> teller.sent).sum();
        long stored = bank.totalBalance();
        bank.close();
        if (stored != sent) {
            throw new IllegalStateException("the balances add up to " + stored + ", but the deltas to " + sent);
        }
    }

    /** One thread's stream of transactions. */
    public static final class Teller {
        private final Bank.Client client;
        private final int rows;
        private final SplittableRandom random;
        private long sent;

        private Teller(Bank.Client client, int rows, int seed) {
            this.client = client;
            this.rows = rows;
            this.random = new SplittableRandom(seed);
        }

        public void transact() throws Exception {
            int delta = random.nextInt(-5000, 5001);
            client.add(1 + random.nextInt(rows), delta);
            sent += delta;
        }
    }
}
