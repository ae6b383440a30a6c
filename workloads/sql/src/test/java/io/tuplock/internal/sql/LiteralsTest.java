package io.tuplock.internal.sql;

import static io.tuplock.internal.sql.TestDatabase.rows;
import static org.assertj.core.api.Assertions.assertThat;

import io.tuplock.internal.sql.client.SqlSession;
import io.tuplock.internal.sql.type.ByteSink;
import io.tuplock.internal.sql.type.SqlType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.LocalDateTime;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;
import net.jqwik.api.constraints.StringLength;

/** A value comes back from each way of writing it: as a literal, and in the text and binary forms of the wire. */
class LiteralsTest implements AutoCloseable {
    private final TestDatabase database = new TestDatabase();
    private final SqlSession session = database.connect();

    @Override
    public void close() {
        session.close();
        database.close();
    }

    @Property(seed = "1", tries = 200)
    void text(
            @ForAll @Chars({'a', ' ', '\'', '"', '\\', '$', ';', '-', '\n', '{', ',', 'é'}) @StringLength(max = 8)
                    String text) {
        String quoted = "'" + text.replace("'", "''") + "'";
        for (String literal : List.of(quoted, "E" + quoted.replace("\\", "\\\\"), "$q$" + text + "$q$")) {
            assertThat(rows(session, "select " + literal)).containsExactly(text);
        }
        assertThat(rows(session, "select " + quoted + " = any(array[" + quoted + "]::text::text[])"))
                .containsExactly("t");
        assertTravels(SqlType.TEXT, text);
    }

    @Property(seed = "1", tries = 200)
    void numbers(@ForAll BigInteger digits, @ForAll @IntRange(max = 40) int scale, @ForAll long bits) {
        BigDecimal number = new BigDecimal(digits, scale);
        assertThat(rows(session, "select " + number.toPlainString())).containsExactly(number.toPlainString());
        assertThat(rows(session, "select 0x" + Long.toHexString(bits))).containsExactly(Long.toUnsignedString(bits));
        assertTravels(SqlType.NUMERIC, number);
        assertTravels(SqlType.INT8, bits);
        assertTravels(SqlType.FLOAT8, Double.longBitsToDouble(bits));
    }

    @Property(seed = "1", tries = 200)
    void timestamps(@ForAll @LongRange(max = 250_000_000_000L) long seconds) {
        LocalDateTime time = LocalDateTime.of(1000, 1, 1, 0, 0).plusSeconds(seconds);
        SqlType type = SqlType.named("timestamp", new int[0]);
        Object value = type.parse(time.toString());

        assertThat(LocalDateTime.parse(type.format(value).replace(' ', 'T'))).isEqualTo(time);
        assertTravels(type, value);
    }

    @Property(seed = "1", tries = 20)
    void aHexadecimalNumberOfAnyLength(@ForAll @IntRange(min = 990, max = 1010) int digits) {
        assertThat(rows(session, "select 0x1" + "0".repeat(digits)))
                .containsExactly(BigInteger.ONE.shiftLeft(4 * digits).toString());
    }

    private static void assertTravels(SqlType type, Object value) {
        ByteSink binary = new ByteSink(0);
        type.writeBinary(value, binary);

        assertThat(type.parse(type.format(value))).isEqualTo(value);
        assertThat(type.receive(ByteBuffer.wrap(binary.toByteArray()))).isEqualTo(value);
    }
}
