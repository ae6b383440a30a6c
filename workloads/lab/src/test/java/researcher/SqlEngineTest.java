package researcher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static researcher.StoryTest.TABLE;

import io.tuplock.lab.QueryResult;
import io.tuplock.lab.SqlConnection;
import io.tuplock.lab.SqlEngine;
import io.tuplock.lab.SqlStatement;
import io.tuplock.model.TuplockException;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class SqlEngineTest {
    @AutoClose
    private final SqlEngine engine = SqlEngine.open("combined");

    private final SqlConnection sql = engine.connect("alice");

    static Stream<Arguments> values() {
        return Stream.of(
                Arguments.of("bool", true),
                Arguments.of("int2", (short) -3),
                Arguments.of("int4", 7),
                Arguments.of("int8", Long.MIN_VALUE),
                Arguments.of("float4", 1.0e-20f),
                Arguments.of("float8", Double.NEGATIVE_INFINITY),
                Arguments.of("numeric", new BigDecimal("0.000000120")),
                Arguments.of("numeric", Double.NaN),
                Arguments.of("text", "it's $1"),
                Arguments.of("text", null),
                Arguments.of("bytea", new byte[] {0, -1}),
                Arguments.of("uuid", new UUID(1, 2)),
                Arguments.of("date", LocalDate.of(1999, 12, 31)),
                Arguments.of("date", LocalDate.MAX),
                Arguments.of("date", LocalDate.of(0, 2, 29)),
                Arguments.of("date", LocalDate.of(12345, 1, 2)),
                Arguments.of("timestamp", LocalDateTime.of(-43, 3, 15, 12, 0)),
                Arguments.of("timestamptz", Instant.parse("-0043-03-15T12:00:01Z")),
                Arguments.of("timestamptz", Instant.parse("+12345-03-15T12:00:00Z")),
                Arguments.of("time", LocalTime.of(23, 59)),
                Arguments.of("timestamp", LocalDateTime.parse("1970-01-02T03:04:05.000006")),
                Arguments.of("timestamptz", Instant.parse("2024-02-29T12:00:00.5Z")),
                Arguments.of("timestamptz", Instant.MIN),
                Arguments.of("interval", "1 day 02:00:00"),
                Arguments.of("tid", "(3,4)"),
                Arguments.of("int[]", List.of(1, 2)),
                Arguments.of("text[]", Arrays.asList("a \"b\\", null, "NULL", "")));
    }

    @ParameterizedTest
    @MethodSource("values")
    void aValueComesBackAsItWasGiven(String type, Object value) {
        assertThat(sql.execute("SELECT $1::" + type, value).rows().get(0).get(0))
                .isEqualTo(value);
    }

    @Test
    void aBareNullIsOneArgumentAndAPrimitiveClassReadsItsBox() {
        assertThat(sql.execute("SELECT coalesce($1, 7)", (Object[]) null).value(int.class))
                .isEqualTo(7);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 0xD800})
    void textThatNoClientCouldSendIsRefused(int character) {
        String text = "a" + (char) character;

        assertThat(stateOf(() -> sql.execute("SELECT $1::text", text))).isEqualTo("22021");
        assertThat(stateOf(() -> sql.execute("SELECT '" + text + "'"))).isEqualTo("22021");
    }

    @Test
    void aTextGivesItsLastResultAndAllItsNotices() {
        QueryResult none = sql.execute("DROP TABLE IF EXISTS t; SELECT 1; " + TABLE);
        QueryResult some = sql.execute("SELECT id, n FROM t ORDER BY id");

        assertThat(none).hasToString("INSERT 0 2");
        assertThat(none.count()).isEqualTo(2);
        assertThat(none.notices()).singleElement().asString().startsWith("NOTICE: table \"t\" does not exist");
        assertThat(some.columns()).containsExactly("id", "n");
        assertThat(some.column("id", Integer.class)).containsExactly(1, 2);
        assertThatThrownBy(() -> some.column("id", Long.class)).hasMessageContaining("class Integer, not Long");
        assertThatThrownBy(some::longValue).hasMessageEndingWith("SELECT 2 [1, 0] [2, 0]");
        assertThat(sql.execute("SELECT $1::timestamptz", OffsetDateTime.parse("2024-01-01T01:30+01:30"))
                        .value(Instant.class))
                .isEqualTo("2024-01-01T00:00:00Z");
    }

    @Test
    void aPreparedStatementCommitsAndABadArgumentAbortsAsAnyError() {
        sql.execute(TABLE);
        SqlStatement add = sql.prepare("UPDATE t SET n = n + $1");

        add.execute(5);
        assertThat(engine.connect().execute("SELECT sum(n) FROM t").longValue()).isEqualTo(10);
        assertThat(stateOf(() -> add.execute(1, 2))).isEqualTo("08P01");
        assertThatThrownBy(() -> add.execute(new Object())).isInstanceOf(IllegalArgumentException.class);
        sql.execute("BEGIN");
        assertThat(stateOf(() -> add.execute("five"))).isEqualTo("22P02");
        assertThat(stateOf(() -> add.execute(5))).isEqualTo("25P02");
    }

    @Test
    void closingTheEngineEndsAStatementThatWaits() {
        sql.execute(TABLE);
        sql.execute("BEGIN; DELETE FROM t");
        SqlConnection bob = engine.connect("bob");
        CompletableFuture<String> waiter =
                CompletableFuture.supplyAsync(() -> stateOf(() -> bob.execute("DELETE FROM t")));
        while (!bob.isWaiting() && !waiter.isDone()) {
            Thread.onSpinWait();
        }

        assertThat(engine.database().waits().get(0).blockers()).containsExactly("alice");
        assertThatThrownBy(() -> bob.execute("SELECT 1")).hasMessageContaining("already in a call");
        engine.close();

        assertThat(waiter.join()).isEqualTo("57P01");
        assertThatThrownBy(() -> sql.execute("SELECT 1")).hasMessage("session alice is closed");
    }

    private static String stateOf(Runnable statement) {
        try {
            statement.run();
            return "no error";
        } catch (TuplockException e) {
            return e.sqlState();
        }
    }
}
