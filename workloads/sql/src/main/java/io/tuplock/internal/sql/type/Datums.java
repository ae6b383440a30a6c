package io.tuplock.internal.sql.type;

import io.tuplock.internal.tuple.Attribute;
import io.tuplock.internal.tuple.HeapTuple;
import io.tuplock.internal.tuple.TupleBuilder;
import io.tuplock.model.SqlState;
import io.tuplock.model.TuplockException;
import java.nio.ByteBuffer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Values in tuples. They take the room that they do in PostgreSQL, so rows fill pages alike, except for name, tid,
 * uuid, interval, jsonb, arrays and rows, which are stored in their binary forms. Nothing is compressed or moved out of line.
 */
public final class Datums {
    private Datums() {}

    /** How a column of this type is stored. */
    public static Attribute attribute(String name, SqlType type) {
        if (type.isPolymorphic()
                || Stream.of(SqlType.VOID, SqlType.UNKNOWN, SqlType.TRIGGER, SqlType.RECORD, SqlType.RECORD.array())
                        .anyMatch(type::is)) {
            throw new TuplockException("42P16", "column \"" + name + "\" has pseudo-type " + type.displayName());
        }
        return switch (type.id()) {
            case REGCLASS ->
                throw new TuplockException(
                        SqlState.FEATURE_NOT_SUPPORTED, "columns of type regclass are not supported");
            case NAME, CHAR, UUID, INTERVAL -> new Attribute(name, Attribute.VARLENA);
            case TID -> new Attribute(name, Long.BYTES);
            default -> new Attribute(name, type.length());
        };
    }

    public static @Nullable Object read(SqlType type, HeapTuple tuple, int column) {
        if (tuple.isNull(column)) {
            return null;
        }
        return switch (type.id()) {
            case BOOL -> Boolean.valueOf(tuple.getByte(column) != 0);
            case INT2 -> Short.valueOf(tuple.getShort(column));
            case INT4, DATE, ENUM -> Integer.valueOf(tuple.getInt(column));
            case INT8, TIME, TIMESTAMP, TIMESTAMPTZ, TID, XID8 -> Long.valueOf(tuple.getLong(column));
            case XID, OID -> Long.valueOf(Integer.toUnsignedLong(tuple.getInt(column)));
            case FLOAT4 -> Float.valueOf(Float.intBitsToFloat(tuple.getInt(column)));
            case FLOAT8 -> Double.valueOf(Double.longBitsToDouble(tuple.getLong(column)));
            case NUMERIC -> StoredNumeric.decode(tuple.getBytes(column));
            case TEXT, VARCHAR, BPCHAR, NAME, CHAR, JSON -> tuple.getString(column);
            default -> type.receive(ByteBuffer.wrap(tuple.getBytes(column)));
        };
    }

    /** Sets a column to a value that already fits the type's modifier. */
    public static void write(SqlType type, TupleBuilder builder, int column, @Nullable Object value) {
        if (value == null) {
            builder.setNull(column);
            return;
        }
        switch (type.id()) {
            case BOOL -> builder.setFixed(column, (Boolean) value ? 1 : 0);
            case INT2 -> builder.setFixed(column, (Short) value);
            case INT4, DATE, ENUM -> builder.setFixed(column, (Integer) value);
            case INT8, TIME, TIMESTAMP, TIMESTAMPTZ, TID, XID, XID8, OID -> builder.setFixed(column, (Long) value);
            case FLOAT4 -> builder.setFixed(column, Float.floatToRawIntBits((Float) value));
            case FLOAT8 -> builder.setFixed(column, Double.doubleToRawLongBits((Double) value));
            case NUMERIC -> builder.setBytes(column, StoredNumeric.encode(value));
            case TEXT, VARCHAR, BPCHAR, NAME, CHAR -> builder.setString(column, (String) value);
            default -> {
                ByteSink bytes = new ByteSink(64);
                type.writeBinary(value, bytes);
                builder.setBytes(column, bytes.toByteArray());
            }
        }
    }
}
