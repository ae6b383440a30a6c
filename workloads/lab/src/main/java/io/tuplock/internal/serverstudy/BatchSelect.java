package io.tuplock.internal.serverstudy;

import io.tuplock.internal.results.Results.Group;
import io.tuplock.internal.text.Figures;
import io.tuplock.internal.wire.MessageReader;
import io.tuplock.internal.wire.WireClient;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;

/** pgbench's select-only script, with and without a round trip for each SELECT. */
public record BatchSelect(int batchSize) implements Study {
    private static final long CHECK_SEED = 1;

    /** Draws its accounts as {@link Draws} does, so that its sum can be checked against single selects. */
    private static final String FUNCTION = """
            CREATE OR REPLACE FUNCTION batch_select(accounts int, selects int, seed bigint) RETURNS bigint
            LANGUAGE plpgsql AS $$
            DECLARE
              account int;
              balance int;
              total bigint := 0;
            BEGIN
              FOR i IN 1..selects LOOP
                seed := seed * 48271 % 2147483647;
                account := 1 + seed % accounts;
                SELECT abalance INTO balance FROM pgbench_accounts WHERE aid = account;
                total := total + balance;
              END LOOP;
              RETURN total;
            END $$""";

    /** Park and Miller's generator, which is short enough to write in SQL. */
    private static final class Draws implements RandomGenerator {
        private long seed = CHECK_SEED;

        @Override
        public long nextLong() {
            seed = seed * 48_271 % Integer.MAX_VALUE;
            return seed;
        }

        @Override
        public int nextInt(int bound) {
            return (int) (nextLong() % bound);
        }
    }

    @Override
    public String source() {
        return "Jeff Janes's pgbench mode that runs its selects in a server-side function, as Greg Smith measured it.";
    }

    @Override
    public String unit() {
        return "selects";
    }

    @Override
    public String workload() {
        return "Each client selects random accounts by key from " + Figures.count(Accounts.ROWS, "row") + ". A call of"
                + " the batch function does " + Figures.count(batchSize, "select") + ", and counts as so many.";
    }

    @Override
    public String publishedHeading() {
        return "published/s";
    }

    @Override
    public String explanation(List<Group> groups) {
        return "A large batch can gain more here than published. The likely cause, which is not measured, is that a kept"
                + " plan is run again as it is, where PostgreSQL starts an executor for each select. More"
                + " clients gain only as much as this machine has cores, which the clients share with the server.";
    }

    @Override
    public List<Case> cases() {
        return List.of(
                at(1, BatchSelect::load, 11_533, 19_498, 49_547),
                at(12, client -> {}, 56_052, 82_043, 159_443),
                at(96, client -> {}, 49_940, 76_099, 137_942));
    }

    private static void load(WireClient client) {
        Accounts.load(client, 0);
        client.query(FUNCTION);
    }

    private Case at(int clients, Consumer<WireClient> load, int simple, int prepared, int batch) {
        return new Case(
                Figures.count(clients, "client"),
                clients,
                load,
                List.of(
                        new Way("simple", Figures.whole(simple), simple, this::simple),
                        new Way("prepared", Figures.whole(prepared), prepared, this::prepared),
                        new Way("batch", Figures.whole(batch), batch, this::batch)));
    }

    private Driver simple(WireClient client) {
        return new Selects((random, rows) -> client.query(Accounts.SELECT + Accounts.pick(random), rows), batchSize);
    }

    private Driver prepared(WireClient client) {
        client.prepare("select", Accounts.SELECT + "$1");
        return new Selects((random, rows) -> client.execute("select", false, rows, Accounts.pick(random)), batchSize);
    }

    private Driver batch(WireClient client) {
        client.prepare("batch", "SELECT batch_select(" + Accounts.ROWS + ", " + batchSize + ", $1)");
        return new Driver() {
            @Override
            public int call(RandomGenerator random) {
                client.execute("batch", false, WireClient.DISCARD, random.nextLong(1, Integer.MAX_VALUE));
                return batchSize;
            }

            @Override
            public String output() {
                return sumOfBalances(rows -> client.execute("batch", false, rows, CHECK_SEED));
            }
        };
    }

    private static String sumOfBalances(Consumer<Consumer<MessageReader>> work) {
        long[] sum = {0};
        work.accept(row -> sum[0] += WireClient.firstInteger(row));
        return "balances that sum to " + sum[0];
    }

    /** One select a call. Its check draws the accounts that the batch function draws from the same seed. */
    private record Selects(BiConsumer<RandomGenerator, Consumer<MessageReader>> select, int checked) implements Driver {
        @Override
        public int call(RandomGenerator random) {
            select.accept(random, WireClient.DISCARD);
            return 1;
        }

        @Override
        public String output() {
            RandomGenerator random = new Draws();
            return sumOfBalances(rows -> {
                for (int i = 0; i < checked; i++) {
                    select.accept(random, rows);
                }
            });
        }
    }
}
