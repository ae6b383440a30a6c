package io.tuplock.internal.sql.type;

import io.tuplock.model.SqlState;
import io.tuplock.model.TuplockException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Arrays of one dimension that start at 1. */
record ArrayCodec(SqlType element) implements Codec {
    private static final Pattern ELEMENT = Pattern.compile(
            "\\s*+(?:\"((?:[^\"\\\\]++|\\\\.)*+)\"\\s*+|((?:[^\"\\\\{},]++|\\\\.)++))[,}]", Pattern.DOTALL);
    private static final Pattern NEEDS_QUOTES = Pattern.compile("(?i)^$|^null$|[\"\\\\{},\\s]");

    /** Changes each element that is not NULL. */
    static List<@Nullable Object> map(Object array, UnaryOperator<Object> change) {
        List<@Nullable Object> changed = new ArrayList<>();
        for (Object item : (List<?>) array) {
            changed.add(item == null ? null : change.apply(item));
        }
        return changed;
    }

    @Override
    public Object parse(String text) {
        String literal = text.strip();
        List<@Nullable Object> values = new ArrayList<>();
        if (literal.matches("\\{\\s*}")) {
            return values;
        }
        if (literal.startsWith("{{") || literal.startsWith("[")) {
            throw unsupported();
        }
        Matcher next = ELEMENT.matcher(literal);
        int at = 1;
        while (literal.startsWith("{") && next.region(at, literal.length()).lookingAt()) {
            boolean quoted = next.group(1) != null;
            String item = quoted ? next.group(1) : next.group(2).strip();
            boolean isNull = !quoted && item.equalsIgnoreCase("null");
            values.add(isNull ? null : element.parse(item.replaceAll("(?s)\\\\(.)", "$1")));
            at = next.end();
            if (literal.charAt(at - 1) == '}') {
                if (at == literal.length()) {
                    return values;
                }
                break;
            }
        }
        throw new TuplockException("22P02", "malformed array literal: \"" + text + "\"");
    }

    private static TuplockException unsupported() {
        return new TuplockException(
                SqlState.FEATURE_NOT_SUPPORTED, "arrays with several dimensions or a lower bound are not supported");
    }

    @Override
    public void writeText(Object value, ByteSink out) {
        out.putByte('{');
        String separator = "";
        for (Object item : (List<?>) value) {
            out.putText(separator);
            out.putText(item == null ? "NULL" : quoted(element.format(item)));
            separator = ",";
        }
        out.putByte('}');
    }

    private static String quoted(String item) {
        return NEEDS_QUOTES.matcher(item).find() ? '"' + item.replaceAll("[\"\\\\]", "\\\\$0") + '"' : item;
    }

    @Override
    public Object receive(ByteBuffer in) {
        int dimensions = in.getInt();
        in.getInt(); // Whether any element is null.
        if (in.getInt() != element.oid()) {
            throw new TuplockException("42804", "binary data has the wrong array element type");
        }
        int count = dimensions == 0 ? 0 : in.getInt();
        if (dimensions != 0 && (dimensions != 1 || in.getInt() != 1)) {
            throw unsupported();
        }
        List<@Nullable Object> values = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            values.add(receiveItem(element, in));
        }
        return values;
    }

    /** Reads an element or a field: its length, or -1 for NULL, and its bytes. */
    static @Nullable Object receiveItem(SqlType type, ByteBuffer in) {
        int length = in.getInt();
        if (length < -1 || length > in.remaining()) {
            throw new BufferUnderflowException();
        }
        Object item = length < 0 ? null : type.receive(in.slice(in.position(), length));
        in.position(in.position() + Math.max(length, 0));
        return item;
    }

    @Override
    public void writeBinary(Object value, ByteSink out) {
        List<?> items = (List<?>) value;
        out.putInt(items.isEmpty() ? 0 : 1);
        out.putInt(items.stream().anyMatch(item -> item == null) ? 1 : 0);
        out.putInt(element.oid());
        if (!items.isEmpty()) {
            out.putInt(items.size());
            out.putInt(1);
        }
        for (Object item : items) {
            writeItem(element, item, out);
        }
    }

    static void writeItem(SqlType type, @Nullable Object item, ByteSink out) {
        int lengthAt = out.size();
        out.putInt(-1);
        if (item != null) {
            type.writeBinary(item, out);
            out.setLengthAt(lengthAt);
        }
    }

    @Override
    public int compare(Object a, Object b) {
        List<?> left = (List<?>) a;
        List<?> right = (List<?>) b;
        Comparator<Object> order = Comparator.nullsLast(element::compare);
        for (int i = 0; i < Math.min(left.size(), right.size()); i++) {
            int difference = order.compare(left.get(i), right.get(i));
            if (difference != 0) {
                return difference;
            }
        }
        return Integer.compare(left.size(), right.size());
    }

    @Override
    public int hash(Object value) {
        return map(value, element::hash).hashCode();
    }
}
