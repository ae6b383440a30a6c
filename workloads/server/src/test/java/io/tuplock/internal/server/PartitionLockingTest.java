package io.tuplock.internal.server;

import static org.assertj.core.api.Assertions.assertThat;

import io.tuplock.internal.wire.WireClient;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Future;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PartitionLockingTest extends WithServer {
    @BeforeEach
    void createPartitions() throws SQLException {
        execute("CREATE TABLE p (id int, n int) PARTITION BY LIST (id)");
        for (int id = 1; id <= 4; id++) {
            execute("CREATE TABLE p" + id + " PARTITION OF p FOR VALUES IN (" + id + ")");
            execute("INSERT INTO p VALUES (" + id + ", " + id + "0)");
        }
    }

    @ParameterizedTest
    @CsvSource({"force_generic_plan, off, 5", "force_generic_plan, on, 2", "force_custom_plan, off, 2"})
    void eachStrategyLocksWhatItShould(String mode, String pruneFirst, String locks) throws SQLException {
        try (WireClient client = prepared(mode, pruneFirst)) {
            client.query("BEGIN");
            assertThat(select(client, 3)).containsExactly(30L);
            assertThat(rows("SELECT count(*) FROM pg_locks WHERE pid <> pg_backend_pid()"))
                    .containsExactly(locks);
        }
    }

    @ParameterizedTest
    @CsvSource({"force_generic_plan, off", "force_generic_plan, on", "force_custom_plan, off"})
    void aSelectThatWaitedForADropSeesWhatReplacedThePartition(String mode, String pruneFirst) throws Exception {
        try (WireClient client = prepared(mode, pruneFirst);
                WireClient dropper = client()) {
            dropper.query("BEGIN; DROP TABLE p2, p3");
            Future<List<Long>> waiting = background.submit(() -> select(client, 2));
            awaitWaiters(1);
            dropper.query("CREATE TABLE q PARTITION OF p FOR VALUES IN (2); INSERT INTO p VALUES (2, 99); COMMIT");

            assertThat(waiting.get()).containsExactly(99L);
            assertThat(select(client, 3)).isEmpty();
            assertThat(select(client, 4)).containsExactly(40L);
        }
    }

    @ParameterizedTest
    @CsvSource({"force_generic_plan, off", "force_generic_plan, on", "force_custom_plan, off"})
    void aSelectThatWaitedForOnlyItsPartitionSeesWhatChangedThere(String mode, String pruneFirst) throws Exception {
        try (WireClient client = prepared(mode, pruneFirst);
                WireClient other = client()) {
            other.query("BEGIN; TRUNCATE p2");
            Future<List<Long>> waiting = background.submit(() -> select(client, 2));
            awaitWaiters(1);
            other.query("INSERT INTO p2 VALUES (2, 99); COMMIT");

            assertThat(waiting.get()).containsExactly(99L);
        }
    }

    private WireClient prepared(String mode, String pruneFirst) {
        WireClient client = client();
        client.query("SET plan_cache_mode = " + mode + "; SET tuplock.prune_before_locking = " + pruneFirst);
        client.prepare("select", "SELECT n FROM p WHERE id = $1");
        select(client, 1);
        return client;
    }

    private static List<Long> select(WireClient client, int id) {
        List<Long> found = new ArrayList<>();
        client.execute("select", false, row -> found.add(WireClient.firstInteger(row)), id);
        return found;
    }
}
