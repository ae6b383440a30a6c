package io.tuplock.internal.serverstudy;

import io.tuplock.internal.results.Results.Group;
import io.tuplock.internal.text.Figures;
import io.tuplock.internal.wire.WireClient;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;

/** Which partitions a prepared statement locks before it runs. */
public final class PartitionLocks implements Study {
    private static final int FEWEST_PARTITIONS = 32;
    private static final int CHECKED_SELECTS = 200;

    // Transactions a second, from 32 partitions to 2,048.
    private static final int[] LOCK_ALL = {20_562, 12_553, 13_330, 8606, 4436, 2347, 1335};
    private static final int[] PRUNE_FIRST = {28_204, 26_795, 26_388, 25_601, 19_912, 20_159, 16_180};
    private static final int[] CUSTOM = {13_359, 15_761, 15_826, 15_018, 13_480, 13_200, 12_885};

    @Override
    public String source() {
        return "Amit Langote's work on generic plans: prune partitions first, and lock only those that are left.";
    }

    @Override
    public String unit() {
        return "selects";
    }

    @Override
    public String workload() {
        return "One client runs a prepared SELECT by key over " + Figures.count(Accounts.ROWS, "row")
                + " in range partitions. Locks are those on relations that one SELECT holds, counted in pg_locks.";
    }

    @Override
    public String publishedHeading() {
        return "published tps";
    }

    @Override
    public String explanation(List<Group> groups) {
        return "Locking every partition costs in proportion to their number, as published. The other two cost the same"
                + " at any number, since both find the one partition by binary search, and with one client most of"
                + " their time is the round trip over loopback. So the ratio can grow further than the published one.";
    }

    @Override
    public List<Case> cases() {
        List<Case> cases = new ArrayList<>();
        for (int i = 0; i < LOCK_ALL.length; i++) {
            int partitions = FEWEST_PARTITIONS << i;
            cases.add(new Case(
                    Figures.count(partitions, "partition"),
                    1,
                    client -> Accounts.load(client, partitions),
                    List.of(
                            arm("lock-all", LOCK_ALL[i], "force_generic_plan", "off"),
                            arm("prune-first", PRUNE_FIRST[i], "force_generic_plan", "on"),
                            arm("custom", CUSTOM[i], "force_custom_plan", "off"))));
        }
        return cases;
    }

    private static Way arm(String name, int publishedTps, String planCacheMode, String pruneFirst) {
        return new Way(name, Figures.whole(publishedTps), publishedTps, client -> {
            client.query(
                    "SET plan_cache_mode = " + planCacheMode + "; SET tuplock.prune_before_locking = " + pruneFirst);
            client.prepare("select", Accounts.SELECT + "$1");
            return new SelectByKey(client);
        });
    }

    private record SelectByKey(WireClient client) implements Driver {
        @Override
        public int call(RandomGenerator random) {
            client.execute("select", false, WireClient.DISCARD, Accounts.pick(random));
            return 1;
        }

        @Override
        public String output() {
            RandomGenerator random = new SplittableRandom(1);
            return Digest.of(CHECKED_SELECTS, digest -> {
                for (int i = 0; i < CHECKED_SELECTS; i++) {
                    client.execute("select", false, digest, Accounts.pick(random));
                }
            });
        }

        @Override
        public Map<String, Double> figures() {
            client.query("BEGIN");
            client.execute("select", false, WireClient.DISCARD, 1);
            long locks = client.queryInteger(
                    "SELECT count(*) FROM pg_locks WHERE locktype = 'relation' AND pid = pg_backend_pid()");
            client.query("COMMIT");
            return Map.of("locks", (double) locks);
        }
    }
}
