package io.tuplock.internal.sql.function;

import static io.tuplock.internal.sql.function.SqlFunction.immutable;
import static io.tuplock.internal.sql.type.SqlType.BYTEA;
import static io.tuplock.internal.sql.type.SqlType.INT4;
import static io.tuplock.internal.sql.type.SqlType.INT8;
import static io.tuplock.internal.sql.type.SqlType.TEXT;

import io.tuplock.internal.sql.catalog.PartitionHash;
import io.tuplock.internal.sql.client.Errors;
import io.tuplock.internal.sql.type.Casts;
import io.tuplock.internal.sql.type.SqlType;
import io.tuplock.internal.sql.type.Texts;
import io.tuplock.model.SqlState;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Functions of strings. Lengths count code points. */
final class TextFunctions {

    private TextFunctions() {}

    static void addTo(Functions functions) {
        List<SqlType> text = List.of(TEXT);
        functions.add(immutable("lower", text, TEXT, a -> lower(a[0])));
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
        for (String name : List.of("btrim", "ltrim", "rtrim")) {
            functions.add(immutable(name, text, TEXT, a -> trim(name, (String) a[0], " ")));
            functions.add(immutable(name, List.of(TEXT, TEXT), TEXT, a -> trim(name, (String) a[0], (String) a[1])));
        }
        for (String name : List.of("lpad", "rpad")) {
            functions.add(immutable(name, List.of(TEXT, INT4), TEXT, a -> pad(name, a, " ")));
            functions.add(immutable(name, List.of(TEXT, INT4, TEXT), TEXT, a -> pad(name, a, (String) a[2])));
        }
        functions.add(immutable("left", List.of(TEXT, INT4), TEXT, a -> end((String) a[0], (Integer) a[1], true)));
        functions.add(immutable("right", List.of(TEXT, INT4), TEXT, a -> end((String) a[0], (Integer) a[1], false)));
        functions.add(immutable(
                "starts_with", List.of(TEXT, TEXT), SqlType.BOOL, a -> ((String) a[0]).startsWith((String) a[1])));
        functions.add(immutable("hashtext", text, INT4, a -> (int) PartitionHash.lookup3(utf8(a[0]), 0)));
        functions.add(immutable(
                "hashtextextended", List.of(TEXT, INT8), INT8, a -> PartitionHash.lookup3(utf8(a[0]), (Long) a[1])));
        functions.addGeneric("||", TextFunctions::concatenation);
        functions.leaveOut("||", BYTEA, BYTEA);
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

    /** Text joins with anything but an array, and a literal with anything that has no operator of its own. */
    private static @Nullable Signature concatenation(List<SqlType> given) {
        boolean literalsOnly = given.stream().noneMatch(type -> type.id().isString());
        boolean taken = given.stream()
                .anyMatch(type -> type.isArray() || (literalsOnly && (type.is(SqlType.JSONB) || type.is(BYTEA))));
        List<SqlType> types = Formats.known(given);
        if (types.size() != 2
                || taken
                || types.stream().noneMatch(type -> type.id().isString())) {
            return null;
        }
        List<UnaryOperator<Object>> toText = types.stream()
                .map(type -> Objects.requireNonNull(Casts.find(type, TEXT, Casts.Context.EXPLICIT)))
                .toList();
        return immutable("||", types, TEXT, a -> {
            String left = (String) toText.get(0).apply(a[0]);
            String right = (String) toText.get(1).apply(a[1]);
            Texts.checkLength((long) left.length() + right.length());
            return left + right;
        });
    }

    static String lower(Object text) {
        return map((String) text, Character::toLowerCase);
    }

    /** The first or last characters, or with a negative count all but so many at the other end. */
    private static String end(String text, int count, boolean first) {
        int[] all = text.codePoints().toArray();
        int kept = count < 0 ? Math.max(0, all.length + count) : Math.min(count, all.length);
        return new String(all, first ? 0 : all.length - kept, kept);
    }

    private static String pad(String name, Object[] arguments, String fill) {
        int width = Math.max(0, (Integer) arguments[1]);
        Texts.checkLength(width);
        String text = end((String) arguments[0], width, true);
        int missing = fill.isEmpty() ? 0 : width - text.codePointCount(0, text.length());
        String padding = missing == 0
                ? ""
                : end(fill.repeat(missing / fill.codePointCount(0, fill.length()) + 1), missing, true);
        return name.equals("lpad") ? padding + text : text + padding;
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

    private static String trim(String name, String text, String characters) {
        Set<Integer> unwanted = characters.codePoints().boxed().collect(Collectors.toSet());
        int[] kept = text.codePoints()
                .dropWhile(c -> !name.equals("rtrim") && unwanted.contains(c))
                .toArray();
        int length = kept.length;
        while (!name.equals("ltrim") && length > 0 && unwanted.contains(kept[length - 1])) {
            length--;
        }
        return new String(kept, 0, length);
    }

    private static String repeat(String text, int times) {
        Texts.checkLength((long) text.length() * times);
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
}
