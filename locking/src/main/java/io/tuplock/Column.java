package io.tuplock;

import io.tuplock.internal.page.Page;
import io.tuplock.internal.tuple.Attribute;
import java.util.Objects;

/** A column's definition, such as {@code Column.int4("tid").primaryKey()}. Immutable. */
public final class Column {
    enum Type {
        INT4(Integer.BYTES),
        INT8(Long.BYTES),
        TEXT(Attribute.VARLENA),
        CHAR(Attribute.VARLENA);

        final int storedLength;

        Type(int storedLength) {
            this.storedLength = storedLength;
        }
    }

    final Type type;
    /** The n of char(n). */
    final int width;

    final boolean isNotNull;
    final boolean isPrimaryKey;
    private final String name;

    private Column(String name, Type type, int width, boolean isNotNull, boolean isPrimaryKey) {
        this.name = Objects.requireNonNull(name, "name");
        this.type = type;
        this.width = width;
        this.isNotNull = isNotNull;
        this.isPrimaryKey = isPrimaryKey;
    }

    /** A 32-bit integer. */
    public static Column int4(String name) {
        return new Column(name, Type.INT4, 0, false, false);
    }

    /** A 64-bit integer. */
    public static Column int8(String name) {
        return new Column(name, Type.INT8, 0, false, false);
    }

    /** Text of any length that leaves its row within one page. */
    public static Column text(String name) {
        return new Column(name, Type.TEXT, 0, false, false);
    }

    /**
     * char(n): padded with blanks to {@code width} characters.
     *
     * @throws IllegalArgumentException if that is less than 1, or more than a page holds
     */
    public static Column character(String name, int width) {
        if (width < 1 || width > Page.MAX_TUPLE_SIZE) {
            throw new IllegalArgumentException(
                    "the width of column " + name + " must be from 1 to " + Page.MAX_TUPLE_SIZE + ", not " + width);
        }
        return new Column(name, Type.CHAR, width, false, false);
    }

    /** This column, but a statement that would leave it NULL raises 23502. */
    public Column notNull() {
        return new Column(name, type, width, true, isPrimaryKey);
    }

    /** Makes this column the primary key, or with others a part of it. */
    public Column primaryKey() {
        return new Column(name, type, width, true, true);
    }

    /** The name, as it was given. */
    public String name() {
        return name;
    }

    /** A value of a char(n), with just the trailing blanks that fill its width. Those given mean nothing. */
    String padded(String value) {
        int end = value.length();
        while (end > 0 && value.charAt(end - 1) == ' ') {
            end--;
        }
        return value.substring(0, end) + " ".repeat(Math.max(0, width - value.codePointCount(0, end)));
    }

    /** Such as {@code filler char(84)}. */
    @Override
    public String toString() {
        return name
                + switch (type) {
                    case INT4 -> " int4";
                    case INT8 -> " int8";
                    case TEXT -> " text";
                    case CHAR -> " char(" + width + ")";
                };
    }
}
