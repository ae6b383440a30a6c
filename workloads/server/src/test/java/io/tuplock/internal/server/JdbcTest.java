package io.tuplock.internal.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tuplock.internal.wire.WireClient;
import java.math.BigDecimal;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.sql.Statement;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.postgresql.PGConnection;

class JdbcTest extends WithServer {
    @ParameterizedTest
    @ValueSource(strings = {"binaryTransfer=false", "prepareThreshold=-1", "preferQueryMode=simple"})
    void theElevenTypesComeBackAsTheyWereSent(String mode) throws SQLException {
        execute("CREATE TABLE t (a int2, b int4, c int8, d float4, e float8, f numeric, g text, h date, i time,"
                + " j timestamp, k timestamptz)");
        List<Object> values = List.of(
                Short.MIN_VALUE,
                Integer.MAX_VALUE,
                Long.MIN_VALUE,
                1.1f,
                Double.MIN_VALUE,
                new BigDecimal("-12345678901234567890.00100"),
                "it's \\ żółć 😀",
                LocalDate.of(-43, 3, 15),
                LocalTime.of(23, 59, 59, 999_000_000),
                LocalDateTime.of(1830, 10, 4, 1, 2, 3, 4000),
                OffsetDateTime.parse("2020-06-01T12:00:00.5Z"));
        try (var connection = connect(mode);
                PreparedStatement insert =
                        connection.prepareStatement("INSERT INTO t VALUES (?,?,?,?,?,?,?,?,?,?,?) RETURNING *")) {
            for (int i = 0; i < values.size(); i++) {
                insert.setObject(i + 1, values.get(i));
            }
            ResultSet row = insert.executeQuery();
            row.next();
            for (int i = 0; i < values.size(); i++) {
                assertThat(row.getObject(i + 1, values.get(i).getClass())).isEqualTo(values.get(i));
            }
        }
    }

    @Test
    void aBatchThatFailsLeavesNothing() throws SQLException {
        execute("CREATE TABLE t (id int PRIMARY KEY)");
        try (PreparedStatement insert = jdbc.prepareStatement("INSERT INTO t VALUES (?)")) {
            for (int id : new int[] {1, 2, 1, 3}) {
                insert.setInt(1, id);
                insert.addBatch();
            }
            assertThat(sqlStateOf(insert::executeBatch)).isEqualTo("23505");
        }
        assertThat(rows("SELECT * FROM t")).isEmpty();
    }

    @Test
    void aSavepointRescuesAFailedTransaction() throws SQLException {
        execute("CREATE TABLE t (id int)");
        jdbc.setAutoCommit(false);
        jdbc.setTransactionIsolation(java.sql.Connection.TRANSACTION_REPEATABLE_READ);
        execute("INSERT INTO t VALUES (1)");
        Savepoint before = jdbc.setSavepoint();
        assertThat(sqlStateOf(() -> execute("SELECT 1 / 0"))).isEqualTo("22012");
        assertThat(sqlStateOf(() -> execute("SELECT 1"))).isEqualTo("25P02");
        jdbc.rollback(before);
        jdbc.commit();
        assertThat(rows("SELECT * FROM t")).containsExactly("1");
        assertThat(jdbc.getTransactionIsolation()).isEqualTo(java.sql.Connection.TRANSACTION_REPEATABLE_READ);
    }

    @Test
    void rowsCanBeFetchedInParts() throws SQLException {
        jdbc.setAutoCommit(false);
        try (Statement statement = jdbc.createStatement()) {
            statement.setFetchSize(2);
            ResultSet result = statement.executeQuery("SELECT g FROM generate_series(1, 6) g");
            List<Integer> seen = new ArrayList<>();
            while (result.next()) {
                seen.add(result.getInt(1));
            }
            assertThat(seen).containsExactly(1, 2, 3, 4, 5, 6);
        }
    }

    @Test
    void fetchingPartOfALockingSelectLocksOnlyThatPart() throws SQLException {
        execute("CREATE TABLE t (id int); INSERT INTO t VALUES (1), (2)");
        jdbc.setAutoCommit(false);
        try (Statement statement = jdbc.createStatement();
                WireClient other = client()) {
            statement.setFetchSize(1);
            statement.executeQuery("SELECT * FROM t FOR UPDATE");
            assertThat(other.queryInteger("SELECT id FROM t FOR UPDATE SKIP LOCKED"))
                    .isEqualTo(2);
        }
    }

    @Test
    void anOpenSelectHoldsBackVacuumUntilItIsClosed() throws SQLException {
        execute("CREATE TABLE t (id int); INSERT INTO t VALUES (1), (2)");
        jdbc.setAutoCommit(false);
        String versions = "SELECT count(t_xmin) FROM heap_page_items(get_raw_page('t', 0))";
        try (Statement statement = jdbc.createStatement();
                WireClient other = client()) {
            statement.setFetchSize(1);
            ResultSet result = statement.executeQuery("SELECT g FROM generate_series(1, 3) g");
            other.query("DELETE FROM t WHERE id = 2");
            other.query("VACUUM t");
            assertThat(other.queryInteger(versions)).isEqualTo(2);

            result.close();
            execute("SELECT 1");
            execute("SHOW block_size");
            other.query("VACUUM t");
            assertThat(other.queryInteger(versions)).isEqualTo(1);
        }
    }

    @Test
    void aCancelEndsAWait() throws Exception {
        execute("SELECT pg_advisory_lock(1)");
        try (var other = connect("");
                Statement waiting = other.createStatement()) {
            Future<String> outcome =
                    background.submit(() -> sqlStateOf(() -> waiting.execute("SELECT pg_advisory_lock(1)")));
            awaitWaiters(1);
            waiting.cancel();
            assertThat(outcome.get()).isEqualTo("57014");
            assertThat(other.isValid(0)).isTrue();
        }
    }

    @Test
    void startUpOptionsApplyAndChangesAreReported() throws SQLException {
        jdbc.close();
        jdbc = connect("options=-c%20lock_timeout=20ms%20--deadlock-timeout=3s");
        assertThat(rows("SELECT current_setting('lock_timeout'), current_setting('deadlock_timeout')"))
                .containsExactly("20ms|3s");
        execute("SET application_name = 'renamed'");
        assertThat(jdbc.unwrap(PGConnection.class).getParameterStatus("application_name"))
                .isEqualTo("renamed");
        assertThatThrownBy(() -> connect("options=-c%20nonsense=1")).hasMessageContaining("FATAL", "nonsense");
    }

    @Test
    void aPreparedSelectWhoseColumnsChangeTypeIsRefused() throws SQLException {
        execute("CREATE TABLE t (a int); INSERT INTO t VALUES (1)");
        try (var client = client()) {
            client.prepare("s", "SELECT * FROM t");
            execute("DROP TABLE t; CREATE TABLE t (a text); INSERT INTO t VALUES ('x')");
            assertThatThrownBy(() -> client.execute("s", true, row -> {}))
                    .hasMessage("cached plan must not change result type");
        }
    }
}
