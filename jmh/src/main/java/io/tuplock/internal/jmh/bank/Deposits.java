package io.tuplock.internal.jmh.bank;

import io.tuplock.internal.measure.WarmUp;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.openjdk.jmh.annotations.CompilerControl;

/** Draws each thread's transactions and remembers their sum, so that a store that loses one gives no figure. */
public final class Deposits {
    private final Bank bank;
    private final List<Teller> tellers = new ArrayList<>();

    /** Connects a teller for each thread. */
    public Deposits(Bank bank, int rows, int threads) throws Exception {
        this.bank = bank;
        for (int thread = 0; thread < threads; thread++) {
            tellers.add(new Teller(bank.connect(), rows, thread));
        }
    }

    public Teller teller(int thread) {
        return tellers.get(thread);
    }

    /** Maintenance may come too seldom for a warm-up to meet it, and the JIT compiler starts again on what follows it. */
    public Deposits warmUp() throws Exception {
        List<WarmUp.Operation> threads = tellers.stream()
                .<WarmUp.Operation>map(teller -> teller::transact)
                .toList();
        WarmUp.run(threads);
        bank.maintain();
        WarmUp.run(threads);
        return this;
    }

    public void checkAndClose() throws Exception {
        bank.checkAndClose(tellers.stream().mapToLong(teller -> teller.sent).sum());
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

        /** Compiled by itself, so that JMH's loop calls the very code that the warm-up has made. */
        @CompilerControl(CompilerControl.Mode.DONT_INLINE)
        public void transact() throws Exception {
            int delta = random.nextInt(-5000, 5001);
            client.add(1 + random.nextInt(rows), delta);
            sent += delta;
        }
    }
}
