package io.tuplock.internal.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.tuplock.internal.wire.WireClient;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;

/** A fresh server for each test, a JDBC connection to it, and threads for clients that wait. */
@Timeout(value = 100, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
abstract class WithServer {
    final List<String> log = new CopyOnWriteArrayList<>();
    final ExecutorService background = Executors.newCachedThreadPool();
    Server server;
    java.sql.Connection jdbc;

    ServerOptions options() {
        return ServerOptions.embedded(log::add);
    }

    @BeforeEach
    void start() throws SQLException {
        server = Server.start(options());
        jdbc = connect("");
    }

    @AfterEach
    void stop() throws SQLException {
        server.close();
        jdbc.close();
        background.shutdown();
        assertThat(log).isEmpty();
    }

    java.sql.Connection connect(String parameters) throws SQLException {
        return DriverManager.getConnection(
                "jdbc:postgresql://127.0.0.1:" + server.address().getPort() + "/test?user=test&" + parameters);
    }

    WireClient client() {
        return WireClient.connect(server.address());
    }

    void execute(String sql) throws SQLException {
        try (Statement statement = jdbc.createStatement()) {
            statement.execute(sql);
        }
    }

    /** Each row as its values with a bar between them. */
    List<String> rows(String sql) throws SQLException {
        try (Statement statement = jdbc.createStatement();
                ResultSet result = statement.executeQuery(sql)) {
            List<String> rows = new ArrayList<>();
            while (result.next()) {
                StringJoiner row = new StringJoiner("|");
                for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
                    row.add(result.getString(i));
                }
                rows.add(row.toString());
            }
            return rows;
        }
    }

    void awaitWaiters(int count) throws SQLException {
        await("SELECT count(*) FROM pg_locks WHERE NOT granted", count);
    }

    void await(String sql, int answer) throws SQLException {
        while (!rows(sql).equals(List.of(Integer.toString(answer)))) {
            Thread.onSpinWait();
        }
    }

    static String sqlStateOf(ThrowingCallable failing) {
        return ((SQLException) catchThrowable(failing)).getSQLState();
    }
}
