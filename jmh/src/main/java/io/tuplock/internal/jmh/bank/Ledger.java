package io.tuplock.internal.jmh.bank;

import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CopyOnWriteArrayList;

/** Draws each thread's transactions and remembers their sum, so that a store that loses one gives no figure. */
public final class Ledger {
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
