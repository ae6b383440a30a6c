package io.tuplock.internal.sql.type;

import io.tuplock.model.SqlState;
import io.tuplock.model.TuplockException;
import java.nio.ByteBuffer;
import java.util.Comparator;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A row, such as {@code (1,"a b",)}.
 *
 * @param names null if only each value knows its fields
 */
record RecordCodec(int oid, String name, @Nullable List<String> names, List<SqlType> types) implements Codec {
    private static final Pattern FIELD =
            Pattern.compile("((?:\"(?:[^\"\\\\]++|\"\"|\\\\.)*+\"|[^\"\\\\,)]++|\\\\.)*+)[,)]", Pattern.DOTALL);
    private static final Pattern NEEDS_QUOTES = Pattern.compile("^$|[\"\\\\(),\\s]");

    @Override
    public Object parse(String text) {
        RowValue row = emptyRow();
        String literal = text.strip();
        Matcher next = FIELD.matcher(literal);
        int at = 1;
        boolean sound = literal.startsWith("(") && literal.endsWith(")");
        for (int i = 0; sound && i < types.size(); i++) {
            sound = next.region(at, literal.length()).lookingAt()
                    && next.group().endsWith(")") == (i == types.size() - 1);
            if (sound) {
                at = next.end();
                row.fields()[i] = next.group(1).isEmpty() ? null : types.get(i).parse(unquoted(next.group(1)));
            }
        }
        if (!sound || Math.max(at, 2) != literal.length()) {
            throw new TuplockException("22P02", "malformed record literal: \"" + text + "\"");
        }
        return row;
    }

    private static String unquoted(String field) {
        StringBuilder text = new StringBuilder();
        boolean quoted = false;
        for (int at = 0; at < field.length(); at++) {
            char c = field.charAt(at);
            if (c == '\\' || (quoted && field.startsWith("\"\"", at))) {
                text.append(field.charAt(++at));
            } else if (c == '"') {
                quoted = !quoted;
            } else {
                text.append(c);
            }
        }
        return text.toString();
    }

    private RowValue emptyRow() {
        if (names == null) {
            throw new TuplockException(
                    SqlState.FEATURE_NOT_SUPPORTED, "input of anonymous composite types is not implemented");
        }
        return new RowValue(new SqlType(TypeId.RECORD, Typmods.NONE, this), new Object[types.size()]);
    }

    @Override
    public void writeText(Object value, ByteSink out) {
        RowValue row = (RowValue) value;
        StringJoiner text = new StringJoiner(",", "(", ")");
        for (int i = 0; i < row.fields().length; i++) {
            Object field = row.fields()[i];
            text.add(field == null ? "" : quoted(row.type().fieldTypes().get(i).format(field)));
            // Each level of nesting doubles the quotes.
            Texts.checkLength(text.length());
        }
        out.putText(text.toString());
    }

    private static String quoted(String field) {
        return NEEDS_QUOTES.matcher(field).find() ? '"' + field.replaceAll("[\"\\\\]", "$0$0") + '"' : field;
    }

    @Override
    public Object receive(ByteBuffer in) {
        RowValue row = emptyRow();
        int count = in.getInt();
        if (count != types.size()) {
            throw new TuplockException("42804", "wrong number of columns: " + count + ", expected " + types.size());
        }
        for (int i = 0; i < count; i++) {
            if (in.getInt() != types.get(i).oid()) {
                throw new TuplockException("42804", "binary data has the wrong type in record column " + (i + 1));
            }
            row.fields()[i] = ArrayCodec.receiveItem(types.get(i), in);
        }
        return row;
    }

    @Override
    public void writeBinary(Object value, ByteSink out) {
        RowValue row = (RowValue) value;
        out.putInt(row.fields().length);
        for (int i = 0; i < row.fields().length; i++) {
            SqlType type = row.type().fieldTypes().get(i);
            out.putInt(type.oid());
            ArrayCodec.writeItem(type, row.fields()[i], out);
        }
    }

    /** Mirrors record_cmp: NULL equals NULL, and follows every value. */
    @Override
    public int compare(Object a, Object b) {
        RowValue left = (RowValue) a;
        RowValue right = (RowValue) b;
        for (int i = 0; i < Math.min(left.fields().length, right.fields().length); i++) {
            SqlType type = left.type().fieldTypes().get(i);
            SqlType other = right.type().fieldTypes().get(i);
            if (!type.is(other)) {
                throw new TuplockException(
                        "42804",
                        "cannot compare dissimilar column types " + type.displayName() + " and " + other.displayName()
                                + " at record column " + (i + 1));
            }
            int order = Comparator.nullsLast(type::compare).compare(left.fields()[i], right.fields()[i]);
            if (order != 0) {
                return order;
            }
        }
        if (left.fields().length != right.fields().length) {
            throw new TuplockException("42804", "cannot compare record types with different numbers of columns");
        }
        return 0;
    }

    @Override
    public int hash(Object value) {
        RowValue row = (RowValue) value;
        int hash = 0;
        for (int i = 0; i < row.fields().length; i++) {
            Object field = row.fields()[i];
            hash = 31 * hash
                    + (field == null ? 0 : row.type().fieldTypes().get(i).hash(field));
        }
        return hash;
    }
}
