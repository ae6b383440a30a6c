package io.tuplock.internal.serverstudy;

import io.tuplock.internal.wire.WireClient;
import java.util.random.RandomGenerator;

/** pgbench's accounts table, with balances that differ so that a wrong row shows. */
final class Accounts {
    static final int ROWS = 100_000;
    static final String SELECT = "SELECT abalance FROM pgbench_accounts WHERE aid = ";

    private Accounts() {}

    /** Makes the table anew, in so many ranges, or in one piece if that is 0. */
    static void load(WireClient client, int partitions) {
        StringBuilder sql = new StringBuilder("DROP TABLE IF EXISTS pgbench_accounts;")
                .append("CREATE TABLE pgbench_accounts (aid int PRIMARY KEY, bid int, abalance int, filler char(84))")
                .append(partitions > 0 ? " PARTITION BY RANGE (aid);" : ";");
        for (long i = 0; i < partitions; i++) {
            sql.append("CREATE TABLE pgbench_accounts_" + (i + 1) + " PARTITION OF pgbench_accounts FOR VALUES FROM ("
                    + (1 + i * ROWS / partitions) + ") TO (" + (1 + (i + 1) * ROWS / partitions) + ");");
        }
        client.query(sql.toString());
        client.query("INSERT INTO pgbench_accounts SELECT aid, 1, aid * 7919 % 10007, ''" + " FROM generate_series(1, "
                + ROWS + ") aid");
    }

    static int pick(RandomGenerator random) {
        return 1 + random.nextInt(ROWS);
    }
}
