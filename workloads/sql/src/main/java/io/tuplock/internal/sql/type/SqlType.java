package io.tuplock.internal.sql.type;

import io.tuplock.internal.sql.names.PostgresNames;
import io.tuplock.model.SqlState;
import io.tuplock.model.TuplockException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Locale;

/**
 * A type with its modifier, such as {@code varchar(10)}.
 *
 * @param typmod as PostgreSQL encodes it in a row description; -1 for none
 */
public record SqlType(TypeId id, int typmod) {
    public static final SqlType BOOL = of(TypeId.BOOL);
    public static final SqlType INT2 = of(TypeId.INT2);
    public static final SqlType INT4 = of(TypeId.INT4);
    public static final SqlType INT8 = of(TypeId.INT8);
    public static final SqlType NUMERIC = of(TypeId.NUMERIC);
    public static final SqlType FLOAT4 = of(TypeId.FLOAT4);
    public static final SqlType FLOAT8 = of(TypeId.FLOAT8);
    public static final SqlType TEXT = of(TypeId.TEXT);
    public static final SqlType VARCHAR = of(TypeId.VARCHAR);
    public static final SqlType BPCHAR = of(TypeId.BPCHAR);
    public static final SqlType NAME = of(TypeId.NAME);
    public static final SqlType CHAR = of(TypeId.CHAR);
    public static final SqlType DATE = of(TypeId.DATE);
    public static final SqlType TIME = of(TypeId.TIME);
    public static final SqlType TIMESTAMP = of(TypeId.TIMESTAMP);
    public static final SqlType TIMESTAMPTZ = of(TypeId.TIMESTAMPTZ);
    public static final SqlType VOID = of(TypeId.VOID);
    public static final SqlType UNKNOWN = of(TypeId.UNKNOWN);
    public static final SqlType XID = of(TypeId.XID);
    public static final SqlType TID = of(TypeId.TID);
    public static final SqlType OID = of(TypeId.OID);
    public static final SqlType REGCLASS = of(TypeId.REGCLASS);
    public static final SqlType BYTEA = of(TypeId.BYTEA);
    public static final SqlType INT4_ARRAY = of(TypeId.INT4_ARRAY);
    public static final SqlType TEXT_ARRAY = of(TypeId.TEXT_ARRAY);
    public static final SqlType XID_ARRAY = of(TypeId.XID_ARRAY);

    private static final Codec[] CODECS =
            Arrays.stream(TypeId.values()).map(TypeId::newCodec).toArray(Codec[]::new);

    static SqlType of(TypeId id) {
        return new SqlType(id, Typmods.NONE);
    }

    /** Finds a type by any of its names, such as {@code int} or {@code timestamp with time zone}. */
    public static SqlType named(String name, int... modifiers) {
        String plain = name.toLowerCase(Locale.ROOT).replaceAll("\\s+", " ").replace("pg_catalog.", "");
        for (TypeId id : TypeId.values()) {
            if (id.isCalled(plain)) {
                return Typmods.declare(id, plain, modifiers);
            }
        }
        if (PostgresNames.TYPES.contains(plain) || plain.endsWith("[]")) {
            throw new TuplockException(SqlState.FEATURE_NOT_SUPPORTED, "type " + plain + " is not supported");
        }
        throw new TuplockException("42704", "type \"" + name + "\" does not exist");
    }

    public static SqlType ofOid(int oid) {
        for (TypeId id : TypeId.values()) {
            if (id.oid == oid) {
                return of(id);
            }
        }
        throw new TuplockException(
                SqlState.FEATURE_NOT_SUPPORTED, "type with OID " + Integer.toUnsignedString(oid) + " is not supported");
    }

    public int oid() {
        return id.oid;
    }

    /** The size of a value in bytes, or a negative number if it varies: typlen. */
    public int length() {
        return id.length;
    }

    /** This type without its modifier. */
    public SqlType base() {
        return typmod == Typmods.NONE ? this : of(id);
    }

    /** Whether the two are the same type, whatever their modifiers. */
    public boolean is(SqlType other) {
        return id == other.id;
    }

    /** The name in error messages, such as {@code integer}. */
    public String displayName() {
        return id.displayName;
    }

    /** The name in pg_type, such as {@code int4}, which also names a cast's column. */
    public String shortName() {
        return id.shortName;
    }

    /** The input function. The value is made to fit the modifier as in an assignment. */
    public Object parse(String text) {
        return Typmods.fit(this, codec().parse(text), false);
    }

    /** The receive function. The buffer must hold one value and no more. */
    public Object receive(ByteBuffer in) {
        Object value;
        try {
            value = codec().receive(in);
        } catch (BufferUnderflowException e) {
            throw new TuplockException("08P01", "insufficient data left in message");
        }
        if (in.hasRemaining()) {
            throw TypeErrors.invalidBinary("incorrect binary data format");
        }
        return Typmods.fit(this, value, false);
    }

    /** The output function. */
    public void writeText(Object value, ByteSink out) {
        codec().writeText(value, out);
    }

    /** The send function. It writes no length word. */
    public void writeBinary(Object value, ByteSink out) {
        codec().writeBinary(value, out);
    }

    /** The text form as a string. */
    public String format(Object value) {
        if (value instanceof String text) {
            return text;
        }
        ByteSink out = new ByteSink(32);
        writeText(value, out);
        return out.toString();
    }

    /** The order of ORDER BY and the comparison operators. NaN equals itself and follows every number. */
    public int compare(Object a, Object b) {
        return codec().compare(a, b);
    }

    /** Equal for values that compare as equal, and the same in every run. */
    public int hash(Object value) {
        return codec().hash(value);
    }

    private Codec codec() {
        return CODECS[id.ordinal()];
    }

    @Override
    public String toString() {
        return Typmods.describe(this);
    }
}
