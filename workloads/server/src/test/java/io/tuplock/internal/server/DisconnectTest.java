package io.tuplock.internal.server;

import static org.assertj.core.api.Assertions.assertThat;

import io.tuplock.internal.wire.WireClient;
import io.tuplock.model.TuplockException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class DisconnectTest extends WithServer {
    private static final int CLIENTS = 50;
    private static final int KILLS = 50;
    private static final int READ_AHEAD_BYTES = 1 << 20;

    /** The storm lasts at least this long: {@code -Dtuplock.stormSeconds=60}. */
    private static final int STORM_SECONDS = Integer.getInteger("tuplock.stormSeconds", 0);

    @BeforeEach
    void createTable() throws SQLException {
        execute("CREATE TABLE t (id int PRIMARY KEY, n int); INSERT INTO t SELECT g, 0 FROM generate_series(0, 9) g");
    }

    @Test
    void aClientThatLeavesWhileWaitingFreesItsLocksBeforeItsBlockerEnds() throws Exception {
        try (WireClient holder = client()) {
            holder.query("BEGIN; UPDATE t SET n = 1 WHERE id = 1");
            try (RawClient waiter = RawClient.loggedIn(server)) {
                waiter.send('Q', "BEGIN; UPDATE t SET n = 2 WHERE id = 2; UPDATE t SET n = 2 WHERE id = 1");
                awaitWaiters(1);
                waiter.send('Q', "COMMIT").send('X');
            }
            execute("UPDATE t SET n = n + 10 WHERE id = 2");
            holder.query("COMMIT");
        }
        assertThat(rows("SELECT n FROM t WHERE id IN (1, 2) ORDER BY id")).containsExactly("1", "10");
    }

    @Test
    void aClientThatLeavesWithMoreSentThanIsReadAheadFreesItsLocksToo() throws Exception {
        try (WireClient holder = client()) {
            holder.query("BEGIN; UPDATE t SET n = 1 WHERE id = 1");
            try (RawClient waiter = RawClient.loggedIn(server)) {
                waiter.send('Q', "BEGIN; UPDATE t SET n = 2 WHERE id = 2; UPDATE t SET n = 2 WHERE id = 1");
                awaitWaiters(1);
                waiter.send('d', new byte[READ_AHEAD_BYTES + 10_000]);
            }

            execute("UPDATE t SET n = n + 10 WHERE id = 2");
            holder.query("COMMIT");
        }
        assertThat(rows("SELECT n FROM t WHERE id IN (1, 2) ORDER BY id")).containsExactly("1", "10");
    }

    @Test
    void aWaitingClientThatHasSentThatMuchAndStaysIsAnswered() throws Exception {
        try (WireClient holder = client();
                RawClient waiter = RawClient.loggedIn(server)) {
            holder.query("BEGIN; UPDATE t SET n = 1 WHERE id = 1");
            waiter.send('Q', "UPDATE t SET n = 2 WHERE id = 1");
            awaitWaiters(1);
            waiter.send('Q', "SELECT 1" + " ".repeat(READ_AHEAD_BYTES + 10_000));
            assertThat(waiter.readMessage()).isEqualTo("Sserver_encoding\0UTF8\0");

            holder.query("COMMIT");

            assertThat(waiter.replies() + " " + waiter.replies()).isEqualTo("C Z T D C Z");
        }
    }

    @Test
    void aCancelCountsFromTheStartOfARequestButNotBefore() throws Exception {
        String cancel = "SELECT pg_cancel_backend(pid) FROM pg_stat_activity WHERE pid <> pg_backend_pid()";
        short none = 0;
        try (RawClient client = RawClient.loggedIn(server)) {
            client.send('P', "", "UPDATE t SET n = 1", none);
            await("SELECT count(*) FROM pg_stat_activity WHERE query = 'UPDATE t SET n = 1'", 1);
            execute(cancel);
            client.send('B', "", "", none, none, none).send('E', "", 0).send('S');
            assertThat(client.replies()).isEqualTo("1 2 E:57014 Z");

            execute(cancel);
            assertThat(client.send('Q', "SELECT 1").replies()).isEqualTo("T D C Z");
        }
        assertThat(rows("SELECT sum(n) FROM t")).containsExactly("0");
    }

    @Test
    void whatAWaitingClientSendsMeanwhileIsKeptForIt() throws Exception {
        try (RawClient client = RawClient.loggedIn(server)) {
            client.send('Q', "SELECT pg_sleep(0.3)");
            await("SELECT count(*) FROM pg_stat_activity WHERE wait_event = 'PgSleep'", 1);
            client.send('Q', "UPDATE t SET n = 1");
            assertThat(client.replies() + " " + client.replies()).isEqualTo("T D C Z C Z");
        }
    }

    @Test
    void aClientThatLeavesInTheMiddleOfAResultOrACopyIsRolledBack() throws Exception {
        try (RawClient reader = RawClient.loggedIn(server);
                RawClient writer = RawClient.loggedIn(server)) {
            reader.send('Q', "UPDATE t SET n = 1; SELECT * FROM generate_series(1, 2000000000)")
                    .readType();
            writer.send('Q', "COPY t FROM STDIN").replies();
            writer.send('d', new byte[] {'2', '0', '\t', '1', '\n'});
        }
        execute("BEGIN; LOCK t; COMMIT");
        assertThat(rows("SELECT sum(n) FROM t")).containsExactly("0");
    }

    @Test
    void aTerminatedBackendSaysWhyAndIsRolledBack() throws Exception {
        try (RawClient idle = RawClient.loggedIn(server)) {
            idle.send('Q', "BEGIN; UPDATE t SET n = 1").replies();
            execute("SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE state = 'idle in transaction'");
            assertThat(idle.replies()).isEqualTo("E:57P01 closed");
        }
        assertThat(rows("SELECT n FROM t WHERE id = 1 FOR UPDATE NOWAIT")).containsExactly("0");
    }

    @Test
    void aBackendTerminatedAsItsStatementEndsDoesNotCommit() throws Exception {
        try (RawClient client = RawClient.loggedIn(server)) {
            client.send('Q', "BEGIN; UPDATE t SET n = 1; SELECT pg_terminate_backend(pg_backend_pid()); COMMIT");
            assertThat(client.replies()).endsWith("E:57P01 closed");
        }
        assertThat(rows("SELECT sum(n) FROM t")).containsExactly("0");
    }

    @Test
    void aCancelAsAStatementEndsStopsTheRestOfTheQuery() throws Exception {
        try (RawClient client = RawClient.loggedIn(server)) {
            client.send('Q', "SELECT pg_cancel_backend(pg_backend_pid()); UPDATE t SET n = 1");
            assertThat(client.replies()).endsWith("E:57014 Z");
            assertThat(client.send('Q', "SELECT 1").replies()).isEqualTo("T D C Z");
        }
        assertThat(rows("SELECT sum(n) FROM t")).containsExactly("0");
    }

    /** Each transaction adds one to its client's own row and to a shared one, so both sums count the commits. */
    @Test
    void clientsKilledAtRandomLoseNoCommitAndLeaveNoLock() throws Exception {
        execute("CREATE TABLE own (id int PRIMARY KEY, n int)");
        execute("INSERT INTO own SELECT g, 0 FROM generate_series(0, " + (CLIENTS - 1) + ") g");
        AtomicReferenceArray<WireClient> live = new AtomicReferenceArray<>(CLIENTS);
        AtomicBoolean over = new AtomicBoolean();
        List<Future<Long>> clients = new ArrayList<>();
        for (int i = 0; i < CLIENTS; i++) {
            int id = i;
            clients.add(background.submit(() -> updateUntil(over, id, live)));
        }
        Random random = new Random(1);
        long end = System.nanoTime() + TimeUnit.SECONDS.toNanos(STORM_SECONDS);
        int kills = 0;
        while (kills < KILLS || System.nanoTime() < end) {
            assertThat(rows("SELECT count(*), pg_sleep(0.005) FROM t")).containsExactly("10|");
            WireClient victim = live.getAndSet(random.nextInt(CLIENTS), null);
            if (victim != null) {
                victim.close();
                kills++;
            }
        }
        over.set(true);
        long commits = 0;
        for (Future<Long> client : clients) {
            commits += client.get();
        }
        await("SELECT count(*) FROM pg_stat_activity", 1);
        assertThat(rows("SELECT * FROM pg_locks WHERE pid <> pg_backend_pid()")).isEmpty();
        assertThat(commits).isPositive();
        assertThat(rows("SELECT sum(n) FROM t"))
                .isEqualTo(rows("SELECT sum(n) FROM own"))
                .containsExactly("" + commits);
        if (STORM_SECONDS > 0) {
            System.out.println(kills + " kills, " + commits + " commits");
        }
    }

    /** Returns the commits. On each new connection it checks that none that it was told of is lost, or made up. */
    private long updateUntil(AtomicBoolean over, int id, AtomicReferenceArray<WireClient> live) {
        Random random = new Random(id);
        long commits = 0;
        boolean inDoubt = false;
        while (true) {
            try (WireClient client = client()) {
                long stored = client.queryInteger("SELECT n FROM own WHERE id = " + id + " FOR UPDATE");
                assertThat(stored).isBetween(commits, commits + (inDoubt ? 1 : 0));
                commits = stored;
                inDoubt = false;
                live.set(id, client);
                while (!over.get()) {
                    client.query("BEGIN; UPDATE own SET n = n + 1 WHERE id = " + id);
                    client.query("UPDATE t SET n = n + 1 WHERE id = " + random.nextInt(10));
                    inDoubt = true;
                    client.query("COMMIT");
                    inDoubt = false;
                    commits++;
                }
                return commits;
            } catch (TuplockException killed) {
                assertThat(killed.sqlState()).isEqualTo("08006");
            }
        }
    }
}
