package io.tuplock.internal.sql.function;

import static io.tuplock.internal.sql.function.SqlFunction.immutable;
import static io.tuplock.internal.sql.type.SqlType.BYTEA;
import static io.tuplock.internal.sql.type.SqlType.INT4;
import static io.tuplock.internal.sql.type.SqlType.INT8;
import static io.tuplock.internal.sql.type.SqlType.TEXT;

import io.tuplock.internal.sql.client.Errors;
import io.tuplock.internal.sql.type.SqlType;
import io.tuplock.model.SqlState;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;

/** Functions of strings. Lengths count code points. */
public final class TextFunctions {
    /** Without TOAST no column can hold more than a page, so this only keeps a slip from filling the memory. */
    private static final int MAX_LENGTH = 16 * 1024 * 1024;

    private TextFunctions() {}

    static void addTo(Functions functions) {
        List<SqlType> text = List.of(TEXT);
        functions.add(immutable("lower", text, TEXT, a -> map((String) a[0], Character::toLowerCase)));
        functions.add(immutable("upper", text, TEXT, a -> map((String) a[0], Character::toUpperCase)));
        for (String name : List.of("length", "char_length", "character_length")) {
            functions.add(immutable(
                    name, text, INT4, a -> (int) ((String) a[0]).codePoints().count()));
        }
        functions.add(immutable("length", List.of(BYTEA), INT4, a -> ((byte[]) a[0]).length));
        for (SqlType type : List.of(TEXT, SqlType.BPCHAR)) {
            functions.add(immutable("octet_length", List.of(type), INT4, a -> utf8(a[0]).length));
        }
        functions.add(immutable("md5", text, TEXT, a -> md5(utf8(a[0]))));
        functions.add(immutable("md5", List.of(BYTEA), TEXT, a -> md5((byte[]) a[0])));
        functions.add(immutable("octet_length", List.of(BYTEA), INT4, a -> ((byte[]) a[0]).length));
        functions.add(immutable("btrim", text, TEXT, a -> trim((String) a[0], " ")));
        functions.add(immutable("btrim", List.of(TEXT, TEXT), TEXT, a -> trim((String) a[0], (String) a[1])));
        functions.leaveOut("btrim", BYTEA, BYTEA);
        functions.leaveOut("length", BYTEA, SqlType.NAME);
        functions.leaveOut("substring", TEXT, TEXT);
        functions.leaveOut("substring", TEXT, TEXT, TEXT);
        functions.add(immutable("repeat", List.of(TEXT, INT4), TEXT, a -> repeat((String) a[0], (Integer) a[1])));
        functions.add(immutable("to_hex", List.of(INT4), TEXT, a -> Integer.toHexString((Integer) a[0])));
        functions.add(immutable("to_hex", List.of(INT8), TEXT, a -> Long.toHexString((Long) a[0])));
        for (String name : List.of("substr", "substring")) {
            functions.add(immutable(name, List.of(TEXT, INT4), TEXT, a -> substring(a, 1L << Integer.SIZE)));
            functions.add(immutable(name, List.of(TEXT, INT4, INT4), TEXT, a -> substring(a, (Integer) a[2])));
            functions.leaveOut(name, BYTEA, INT4);
            functions.leaveOut(name, BYTEA, INT4, INT4);
        }
    }

    public static String concatenate(String left, String right) {
        checkLength((long) left.length() + right.length());
        return left + right;
    }

    /** LIKE. After a mismatch only the latest {@code %} need take more, so there is no deeper backtracking. */
    public static boolean like(String subject, String pattern, boolean ignoreCase) {
        int[] text = (ignoreCase ? map(subject, Character::toLowerCase) : subject)
                .codePoints()
                .toArray();
        int[] wanted = (ignoreCase ? map(pattern, Character::toLowerCase) : pattern)
                .codePoints()
                .toArray();
        int next = 0;
        int afterWildcard = -1;
        int retryAt = 0;
        for (int at = 0; at < text.length; ) {
            int symbol = next < wanted.length ? wanted[next] : -1;
            if (symbol == '\\' && next + 1 == wanted.length) {
                throw Errors.error(Errors.INVALID_ESCAPE_SEQUENCE, "LIKE pattern must not end with escape character");
            }
            if (symbol == '%') {
                afterWildcard = ++next;
                retryAt = at;
            } else if (symbol == '_' || text[at] == (symbol == '\\' ? wanted[next + 1] : symbol)) {
                next += symbol == '\\' ? 2 : 1;
                at++;
            } else if (afterWildcard < 0) {
                return false;
            } else {
                next = afterWildcard;
                at = ++retryAt;
            }
        }
        return Arrays.stream(wanted, next, wanted.length).allMatch(symbol -> symbol == '%');
    }

    private static String map(String text, IntUnaryOperator change) {
        int[] changed = text.codePoints().map(change).toArray();
        return new String(changed, 0, changed.length);
    }

    private static byte[] utf8(Object text) {
        return ((String) text).getBytes(StandardCharsets.UTF_8);
    }

    private static String md5(byte[] data) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("MD5").digest(data));
        } catch (NoSuchAlgorithmException e) {
            throw Errors.error(SqlState.FEATURE_NOT_SUPPORTED, "this Java runtime does not support MD5");
        }
    }

    private static String trim(String text, String characters) {
        Set<Integer> unwanted = characters.codePoints().boxed().collect(Collectors.toSet());
        int[] kept = text.codePoints().dropWhile(unwanted::contains).toArray();
        int length = kept.length;
        while (length > 0 && unwanted.contains(kept[length - 1])) {
            length--;
        }
        return new String(kept, 0, length);
    }

    private static String repeat(String text, int times) {
        checkLength((long) text.length() * times);
        return text.repeat(Math.max(0, times));
    }

    private static String substring(Object[] arguments, long count) {
        if (count < 0) {
            throw Errors.error(Errors.SUBSTRING_ERROR, "negative substring length not allowed");
        }
        int[] text = ((String) arguments[0]).codePoints().toArray();
        long start = (Integer) arguments[1] - 1L;
        int from = (int) Math.min(Math.max(start, 0), text.length);
        int to = (int) Math.min(Math.max(start + count, from), text.length);
        return new String(text, from, to - from);
    }

    static void checkLength(long length) {
        if (length > MAX_LENGTH) {
            throw Errors.error(SqlState.PROGRAM_LIMIT_EXCEEDED, "a string can have at most %s characters", MAX_LENGTH);
        }
    }
}
