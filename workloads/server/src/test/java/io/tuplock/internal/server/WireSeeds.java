package io.tuplock.internal.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tuplock.internal.sql.type.ByteSink;
import io.tuplock.internal.testkit.Seeds;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;

/** Conversations that use each message, each form of COPY, and each type's recorded text and binary forms. */
final class WireSeeds {
    private static final int PROTOCOL = 3 << 16;
    private static final short NONE = 0;
    private static final short ONE = 1;

    static final byte[] LOGIN = packet(PROTOCOL, "user", "fuzz", "");

    private WireSeeds() {}

    /** A start-up packet begins with the high byte of its length, and any other message with a letter. */
    static boolean isStartup(byte[] input) {
        return input.length == 0 || input[0] == 0;
    }

    static List<byte[]> all() {
        byte[] table = message('Q', "create table t (k int primary key, v text, n numeric)");
        byte[] copySignature = HexFormat.of().parseHex("5047434f50590aff0d0a00");
        List<byte[]> seeds = new ArrayList<>(List.of(
                join(packet(80877103), LOGIN, message('Q', "select 1; show all"), message('X')),
                packet(80877102, 1, 2),
                packet(PROTOCOL + 2, "user", "u", "_pq_.x", "1", "options", "-c lock_timeout=1s --a.b=c\\ d", ""),
                packet(PROTOCOL, "user", "u", "client_encoding", "UTF8", "DateStyle", "ISO", "TimeZone", "UTC", ""),
                join(table, copy("text", "1\ta\\tb\\x41\\101\t1.5\n2\t\\N\t2\n\\.\n".getBytes(UTF_8))),
                join(table, copy("csv, header, quote '\"', null ''", "k,v,n\n1,\"a\"\"\nb\",\r\n".getBytes(UTF_8))),
                join(table, copy("binary", join(copySignature, 0, 0, (short) 3, 4, 1, 2, "a", -1, (short) -1))),
                join(table, message('Q', "copy t from stdin"), message('f', "no"), message('F', 1, NONE, NONE, NONE)),
                join(
                        message('Q', "begin"),
                        message('P', "s", "select * from generate_series(1, $1)", ONE, 23),
                        message('D', "Ss"),
                        message('B', "p", "s", NONE, ONE, 1, new byte[] {'5'}, ONE, ONE),
                        message('D', "Pp"),
                        join(message('E', "p", 2), message('H'), message('S'), message('E', "p", 0)),
                        join(message('C', "Pp"), message('C', "Ss"), message('S')))));
        Seeds.lines("workloads/sql/src/test/resources", "values.txt", "#")
                .map(line -> line.split("\\|", -1))
                .filter(cells -> cells.length == 4 && cells[3].matches("(\\p{XDigit}{2})*"))
                .forEach(cells -> seeds.add(join(
                        message('P', "", "select $1::" + cells[0] + ", $1::text", NONE),
                        bind(ONE, HexFormat.of().parseHex(cells[3])),
                        bind(NONE, cells[1].getBytes(UTF_8)))));
        return seeds;
    }

    /** The messages of a seed that comes after the login, each with its type and without its length. */
    static List<byte[]> messagesOf(byte[] seed) {
        List<byte[]> messages = new ArrayList<>();
        for (ByteBuffer rest = ByteBuffer.wrap(seed); rest.hasRemaining(); ) {
            byte type = rest.get();
            byte[] message = new byte[1 + rest.getInt() - Integer.BYTES];
            message[0] = type;
            rest.get(message, 1, message.length - 1);
            messages.add(message);
        }
        return messages;
    }

    /** Gives each such message its true length. */
    static byte[] framed(List<byte[]> messages) {
        return join(messages.stream()
                .map(each -> message((char) each[0], (Object) Arrays.copyOfRange(each, 1, each.length)))
                .toArray());
    }

    private static byte[] bind(short format, byte[] value) {
        return join(
                message('B', "", "", ONE, format, ONE, value.length, value, ONE, format),
                message('E', "", 0),
                message('S'));
    }

    private static byte[] copy(String format, byte[] data) {
        return join(
                message('Q', "copy t from stdin (format " + format + ")"),
                message('d', (Object) data),
                message('c'),
                message('Q', "copy t to stdout (format " + format + ")"));
    }

    private static byte[] message(char type, Object... fields) {
        return join(new byte[] {(byte) type}, packet(fields));
    }

    private static byte[] packet(Object... fields) {
        byte[] body = join(fields);
        return join(Integer.BYTES + body.length, body);
    }

    /** Strings end in a zero byte; other fields take the size of their class. */
    private static byte[] join(Object... fields) {
        ByteSink bytes = new ByteSink(64);
        for (Object field : fields) {
            if (field instanceof String text) {
                bytes.put((text + '\0').getBytes(UTF_8));
            } else if (field instanceof byte[] raw) {
                bytes.put(raw);
            } else if (field instanceof Short small) {
                bytes.putShort(small);
            } else {
                bytes.putInt((Integer) field);
            }
        }
        return bytes.toByteArray();
    }
}
