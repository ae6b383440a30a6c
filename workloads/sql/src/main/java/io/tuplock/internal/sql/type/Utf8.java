package io.tuplock.internal.sql.type;

import io.tuplock.model.TuplockException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.Locale;

/** Checks a client's text as PostgreSQL does. */
public final class Utf8 {
    private Utf8() {}

    /** Decodes bytes, and refuses a zero byte and anything that is not UTF-8. */
    public static String decode(byte[] bytes, int from, int count) {
        boolean ascii = true;
        for (int i = from; i < from + count; i++) {
            if (bytes[i] == 0) {
                throw invalid(bytes, i, from + count);
            }
            ascii &= bytes[i] > 0;
        }
        if (ascii) {
            return new String(bytes, from, count, StandardCharsets.ISO_8859_1);
        }
        ByteBuffer in = ByteBuffer.wrap(bytes, from, count);
        CharBuffer text = CharBuffer.allocate(count);
        if (StandardCharsets.UTF_8.newDecoder().decode(in, text, true).isError()) {
            throw invalid(bytes, in.position(), from + count);
        }
        return text.flip().toString();
    }

    /** Refuses a Java string that has NUL or half of a surrogate pair, neither of which a client could send. */
    public static String check(String text) {
        text.codePoints()
                .filter(point -> point == 0 || Character.getType(point) == Character.SURROGATE)
                .findFirst()
                .ifPresent(point -> {
                    throw invalid(String.format(Locale.ROOT, "0x%02x", point));
                });
        return text;
    }

    private static TuplockException invalid(byte[] bytes, int at, int end) {
        int announced = Integer.numberOfLeadingZeros(~bytes[at] << 24);
        int length = announced >= 2 && announced <= 4 ? announced : 1;
        return invalid(HexFormat.ofDelimiter(" ").withPrefix("0x").formatHex(bytes, at, Math.min(end, at + length)));
    }

    private static TuplockException invalid(String shown) {
        return new TuplockException("22021", "invalid byte sequence for encoding \"UTF8\": " + shown);
    }
}
