package io.tuplock.internal.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tuplock.internal.io.BadInputException;
import java.io.IOException;
import java.sql.SQLException;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ProtocolTest extends WithServer {
    private static final short NONE = 0;
    private static final short ONE = 1;

    @Override
    ServerOptions options() {
        return on(0);
    }

    private ServerOptions on(int port) {
        ServerOptions usual = super.options();
        return new ServerOptions(
                port,
                3,
                usual.vacuumEvery(),
                usual.flushLatency(),
                usual.variant(),
                usual.engine(),
                false,
                usual.log());
    }

    @Test
    void listensOnLoopbackAndNamesAPortInUse() {
        assertThat(server.address().getAddress().isLoopbackAddress()).isTrue();
        int port = server.address().getPort();
        assertThatThrownBy(() -> Server.start(on(port)))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("port " + port);
    }

    @Test
    void declinesEncryptionAndNegotiatesDownToThreeZero() throws IOException {
        try (RawClient client = new RawClient(server)) {
            assertThat(client.packet(Startup.GSS_REQUEST).readType()).isEqualTo('N');
            assertThat(client.packet(Startup.SSL_REQUEST).readType()).isEqualTo('N');
            assertThat(client.packet(3 << 16 | 2, "user", "u", "_pq_.x", "1", "")
                            .replies())
                    .isEqualTo("v R K Z");
        }
    }

    @Test
    void refusesBadStartups() throws IOException {
        assertThat(startUp(2 << 16, "user", "u", "")).isEqualTo("E:0A000 closed");
        assertThat(startUp(3 << 16, "")).isEqualTo("E:28000 closed");
        assertThat(startUp(3 << 16, "user")).isEqualTo("E:08P01 closed");
        assertThat(startUp(3 << 16, "user", "u", "options", "-x", "")).isEqualTo("E:42601 closed");
        assertThat(startUp()).isEqualTo("E:08P01 closed");
    }

    private String startUp(Object... fields) throws IOException {
        try (RawClient client = new RawClient(server)) {
            return client.packet(fields).replies();
        }
    }

    @Test
    void oneConnectionTooManyIsToldSoAndItsPlaceIsReused() throws Exception {
        try (RawClient second = RawClient.loggedIn(server);
                RawClient third = RawClient.loggedIn(server)) {
            assertThat(startUp(3 << 16, "user", "u", "")).isEqualTo("E:53300 closed");
            assertThat(second.send('X').replies()).isEqualTo("closed");
            assertThat(startUp(3 << 16, "user", "u", "")).isEqualTo("R K Z");
            assertThat(third.send('Q', "").replies()).isEqualTo("I Z");
        }
    }

    @Test
    void anErrorInAPipelineSkipsToSyncAndUndoesWhatCameBefore() throws Exception {
        execute("CREATE TABLE t (id int)");
        try (RawClient client = RawClient.loggedIn(server)) {
            client.run("INSERT INTO t VALUES (1)")
                    .run("SELEC")
                    .run("INSERT INTO t VALUES (2)")
                    .send('S');
            client.run("INSERT INTO t VALUES (3)").send('S');
            assertThat(client.replies()).isEqualTo("1 2 C E:42601 Z");
            assertThat(client.replies()).isEqualTo("1 2 C Z");
        }
        assertThat(rows("SELECT * FROM t")).containsExactly("3");
    }

    @Test
    void aPortalIsSuspendedResumedAndGoneWithItsTransaction() throws IOException {
        try (RawClient client = RawClient.loggedIn(server)) {
            client.send('P', "s", "SELECT * FROM generate_series(1, 3)", NONE).send('D', "Ss");
            client.send('B', "p", "s", NONE, NONE, NONE).send('D', "Pp");
            client.send('E', "p", 2).send('E', "p", 2).send('S');
            assertThat(client.replies()).isEqualTo("1 t T 2 T D D s D C Z");
            assertThat(client.send('E', "p", 0).send('S').replies()).isEqualTo("E:34000 Z");
            assertThat(client.send('P', "s", "", NONE).send('S').replies()).isEqualTo("E:42P05 Z");
            assertThat(client.send('C', "Ss").send('D', "Ss").send('S').replies())
                    .isEqualTo("3 E:26000 Z");
        }
    }

    @Test
    void aFaultInsideAMessageIsAnErrorAndTheConnectionGoesOn() throws IOException {
        try (RawClient client = RawClient.loggedIn(server)) {
            assertThat(client.send('Q', new byte[] {'x'}).replies()).isEqualTo("E:08P01 Z");
            assertThat(client.send('Q', "SELECT '\377'").replies()).isEqualTo("E:22021 Z");
            assertThat(client.send('P', "s", "SELECT $1::int", NONE).send('S').replies())
                    .isEqualTo("1 Z");
            assertThat(client.send('B', "", "s", NONE, NONE, NONE).send('S').replies())
                    .isEqualTo("E:08P01 Z");
            assertThat(client.send('B', "", "s", NONE, ONE, Integer.MAX_VALUE)
                            .send('S')
                            .replies())
                    .isEqualTo("E:08P01 Z");
            assertThat(client.send('B', "", "s", ONE, ONE, ONE, 5, new byte[5], NONE)
                            .send('S')
                            .replies())
                    .isEqualTo("E:22P03 Z");
            assertThat(client.send('Q', "SELECT 1").replies()).isEqualTo("T D C Z");
        }
    }

    @Test
    void brokenFramingEndsOnlyThatConnectionAndRollsItBack() throws Exception {
        execute("CREATE TABLE t (id int)");
        assertThat(inTransaction(new byte[] {'Q', 0x7F, 0, 0, 0})).isEqualTo("E:54000 closed");
        assertThat(inTransaction(new byte[] {'Q', 0, 0, 0, 3})).isEqualTo("E:08P01 closed");
        assertThat(inTransaction(new byte[] {'Q', -128, 0, 0, 0})).isEqualTo("E:08P01 closed");
        assertThat(inTransaction(new byte[] {'?'})).isEqualTo("E:08P01 closed");
        assertThat(rows("SELECT * FROM t")).isEmpty();
    }

    private String inTransaction(byte[] message) throws IOException {
        try (RawClient client = RawClient.loggedIn(server)) {
            client.send('Q', "BEGIN; LOCK t; INSERT INTO t VALUES (1)").replies();
            return client.bytes(message).replies();
        }
    }

    @Test
    void aLargeMessageIsReadWhole() throws SQLException {
        assertThat(rows("SELECT length('" + "x".repeat(300_000) + "')")).containsExactly("300000");
        assertThat(rows("SELECT 1")).containsExactly("1");
    }

    @Test
    void randomBodiesNeverEndTheConnection() throws IOException {
        Random random = new Random(1);
        try (RawClient client = RawClient.loggedIn(server)) {
            for (int i = 0; i < 500; i++) {
                byte[] body = new byte[random.nextInt(16)];
                for (int at = 0; at < body.length; at++) {
                    body[at] = (byte) (random.nextInt(3) == 0 ? random.nextInt(256) : random.nextInt(5) / 4);
                }
                client.send('P', "", "SELECT $1::numeric", NONE);
                client.send("PBDECHdcf".charAt(random.nextInt(9)), body).send('S');
                assertThat(client.replies()).endsWith("Z").doesNotContain("XX000");
            }
        }
    }

    @Test
    void aCancelWithTheWrongSecretDoesNothing() throws Exception {
        execute("SELECT pg_advisory_lock(1)");
        try (RawClient waiter = RawClient.loggedIn(server)) {
            waiter.send('Q', "SELECT pg_advisory_lock(1)");
            awaitWaiters(1);
            int pid = Integer.parseInt(
                    rows("SELECT pid FROM pg_locks WHERE NOT granted").get(0));
            int secret = server.client(pid).orElseThrow().secret();
            assertThat(startUp(Startup.CANCEL_REQUEST, pid, secret + 1)).isEqualTo("closed");
            execute("SELECT pg_advisory_unlock(1)");
            assertThat(waiter.replies()).isEqualTo("T D C Z");
        }
    }

    @Test
    void aCopyThatTheClientGivesUpLeavesNoRow() throws Exception {
        execute("CREATE TABLE t (id int)");
        try (RawClient client = RawClient.loggedIn(server)) {
            assertThat(client.run("COPY t FROM STDIN").send('S').replies()).isEqualTo("1 2 G");
            client.send('d', new byte[] {'1', '\n'}).send('f', "never mind").send('S');
            assertThat(client.replies()).isEqualTo("E:57014 Z");
        }
        assertThat(rows("SELECT * FROM t")).isEmpty();
    }
}
