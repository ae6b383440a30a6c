package io.tuplock.internal.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.postgresql.PGConnection;

class CopyTest extends WithServer {
    @BeforeEach
    void createTable() throws SQLException {
        execute("CREATE TABLE t (id int, note text)");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"", "(FORMAT binary)", "CSV HEADER", "(DELIMITER ';', NULL 'x')", "(FORMAT csv, ESCAPE '\\')"})
    void whatIsCopiedOutCopiesBackInAByteAtATime(String options) throws Exception {
        execute(
                "INSERT INTO t VALUES (1, NULL), (2, ''), (3, '\\N'), (4, 'a\tb\r\nc'), (5, '\"q\",;\\'), (NULL, 'ż😀')");
        List<String> before = rows("SELECT id, note, note IS NULL FROM t");
        byte[] data = copyOut("COPY t TO STDOUT " + options);
        execute("TRUNCATE t");
        assertThat(copyIn(options, data)).isEqualTo(6);
        assertThat(rows("SELECT id, note, note IS NULL FROM t")).isEqualTo(before);
    }

    @Test
    void textTakesEscapesAnyLineEndAndTheEndMarker() throws Exception {
        copyIn("", "1\t\\101\\x42\\t\r\n2\t\r\n3\t\\N\r\n\\.\r\nignored".getBytes(UTF_8));
        copyIn("", "4\tno last newline".getBytes(UTF_8));
        assertThat(rows("SELECT * FROM t")).containsExactly("1|AB\t", "2|", "3|null", "4|no last newline");
    }

    @ParameterizedTest
    @ValueSource(strings = {"bytewise", "one_step", "inlined"})
    void everyWayToWriteBinaryGivesPostgresBytes(String writer) throws Exception {
        execute("SET tuplock.copy_binary = " + writer);
        assertThat(HexFormat.of().formatHex(copyOut("COPY (SELECT -2, 1.5::float8, 'a', NULL::int) TO STDOUT BINARY")))
                .isEqualTo("5047434f50590aff0d0a00" + "0000000000000000" + "0004" + "00000004fffffffe"
                        + "000000083ff8000000000000" + "0000000161" + "ffffffff" + "ffff");
    }

    @Test
    void badDataIsNamedWithItsLineAndLoadsNothing() throws Exception {
        assertThatThrownBy(() -> copyIn("", "1\ta\nx\tb\n".getBytes(UTF_8)))
                .hasMessageContainingAll("invalid input syntax for type integer", "COPY t, line 2, column id");
        assertThatThrownBy(() -> copyIn("", "1\n".getBytes(UTF_8)))
                .hasMessageContaining("missing data for column \"note\"");
        assertThatThrownBy(() -> copyIn("", "1\ta\tb\n".getBytes(UTF_8))).hasMessageContaining("extra data");
        assertThatThrownBy(() -> copyIn("CSV", "1,\"a\n".getBytes(UTF_8))).hasMessageContaining("unterminated");
        assertThatThrownBy(() -> copyIn("BINARY", "1\ta\n".getBytes(UTF_8))).hasMessageContaining("signature");
        byte[] whole = copyOut("COPY (SELECT 1, 'abc') TO STDOUT BINARY");
        assertThatThrownBy(() -> copyIn("BINARY", Arrays.copyOf(whole, whole.length - 3)))
                .hasMessageContaining("unexpected EOF");
        assertThat(rows("SELECT * FROM t")).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"TO 'copied.txt'", "FROM 'copied.txt'", "TO PROGRAM 'true'", "TO STDOUT (ENCODING 'latin1')"})
    void filesProgramsAndUnknownOptionsAreRefused(String rest) {
        assertThat(sqlStateOf(() -> execute("COPY t " + rest))).isIn("0A000", "42501");
    }

    private long copyIn(String options, byte[] data) throws SQLException, IOException {
        return jdbc.unwrap(PGConnection.class)
                .getCopyAPI()
                .copyIn("COPY t FROM STDIN " + options, new ByteArrayInputStream(data), 1);
    }

    private byte[] copyOut(String sql) throws SQLException, IOException {
        ByteArrayOutputStream data = new ByteArrayOutputStream();
        jdbc.unwrap(PGConnection.class).getCopyAPI().copyOut(sql, data);
        return data.toByteArray();
    }
}
