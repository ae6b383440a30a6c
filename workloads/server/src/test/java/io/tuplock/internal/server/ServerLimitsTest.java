package io.tuplock.internal.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;

/** What a connection may make the server hold. Past each limit the statement fails, and the connection goes on. */
class ServerLimitsTest extends WithServer {
    private static final short NONE = 0;

    @Test
    void preparedStatementsAndPortals() throws IOException {
        try (RawClient client = RawClient.loggedIn(server)) {
            for (int i = 0; i <= 10_000; i++) {
                client.send('P', "s" + i, "", NONE);
            }
            assertThat(client.send('S').replies()).isEqualTo("1 ".repeat(10_000) + "E:54000 Z");
            for (int i = 0; i <= 10_000; i++) {
                client.send('B', "p" + i, "s0", NONE, NONE, NONE);
            }
            assertThat(client.send('S').replies()).isEqualTo("2 ".repeat(10_000) + "E:54000 Z");
        }
    }

    @Test
    void aLineOfCopy() throws Exception {
        execute("CREATE TABLE t (v text)");
        Object half = new byte[(8 << 20) + 1];
        try (RawClient client = RawClient.loggedIn(server)) {
            assertThat(client.send('Q', "COPY t FROM STDIN").replies()).isEqualTo("G");
            assertThat(client.send('d', half).send('d', half).send('c').replies())
                    .isEqualTo("E:54000 Z");
        }
    }
}
