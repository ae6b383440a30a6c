package io.tuplock.internal.sql.type;

import io.tuplock.internal.sql.names.PostgresNames;
import io.tuplock.model.SqlState;
import io.tuplock.model.TuplockException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/**
 * A type with its modifier, such as {@code varchar(10)}.
 *
 * @param typmod as PostgreSQL encodes it in a row description; -1 for none
 * @param codec shared by all of a built-in type; that of an array, an enum or a row says which one it is
 */
public record SqlType(TypeId id, int typmod, Codec codec) {
    private static final List<SqlType> BUILT_IN = Arrays.stream(TypeId.values())
            .map(id -> new SqlType(id, Typmods.NONE, id.newCodec()))
            .toList();
    private static final int MAX_NESTED_FIELDS = 20_000;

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
    public static final SqlType XID8 = of(TypeId.XID8);
    public static final SqlType UUID = of(TypeId.UUID);
    public static final SqlType INTERVAL = of(TypeId.INTERVAL);
    public static final SqlType JSON = of(TypeId.JSON);
    public static final SqlType JSONB = of(TypeId.JSONB);
    public static final SqlType RECORD = of(TypeId.RECORD);
    public static final SqlType TRIGGER = of(TypeId.TRIGGER);
    public static final SqlType ANYELEMENT = of(TypeId.ANYELEMENT);
    public static final SqlType ANYARRAY = of(TypeId.ARRAY);
    public static final SqlType INT4_ARRAY = INT4.array();
    public static final SqlType TEXT_ARRAY = TEXT.array();

    static SqlType of(TypeId id) {
        return BUILT_IN.get(id.ordinal());
    }

    /** Finds a built-in type by any of its names, such as {@code int[]} or {@code timestamp with time zone}. */
    public static SqlType named(String name, int... modifiers) {
        String plain = name.toLowerCase(Locale.ROOT).replaceAll("\\s+", " ").replace("pg_catalog.", "");
        if (plain.endsWith("[]") || plain.matches("_[a-z]\\w*")) {
            return named(plain.replaceFirst("^_|\\[]$", ""), modifiers).array();
        }
        for (TypeId id : TypeId.values()) {
            if (id.isCalled(plain)) {
                return Typmods.declare(id, plain, modifiers);
            }
        }
        if (PostgresNames.TYPES.contains(plain) || plain.matches("anycompatible\\w*|any(multi)?range|event_trigger")) {
            throw new TuplockException(SqlState.FEATURE_NOT_SUPPORTED, "type " + plain + " is not supported");
        }
        throw new TuplockException("42704", "type \"" + name + "\" does not exist");
    }

    public static boolean isBuiltIn(String name) {
        return Arrays.stream(TypeId.values()).anyMatch(id -> id.isCalled(name));
    }

    public static SqlType ofOid(int oid) {
        for (TypeId id : TypeId.values()) {
            if (oid != 0 && !of(id).isPolymorphic() && (id.oid == oid || id.arrayOid() == oid)) {
                return id.oid == oid ? of(id) : of(id).array();
            }
        }
        throw new TuplockException(
                SqlState.FEATURE_NOT_SUPPORTED, "type with OID " + Integer.toUnsignedString(oid) + " is not supported");
    }

    public static SqlType enumeration(int oid, String name, List<String> labels) {
        return new SqlType(TypeId.ENUM, Typmods.NONE, new EnumCodec(oid, name, List.copyOf(labels)));
    }

    /** The type of a table's rows, or one made by CREATE TYPE. */
    public static SqlType composite(int oid, String name, List<String> names, List<SqlType> types) {
        if (weight(types, 1) > MAX_NESTED_FIELDS) {
            throw new TuplockException(
                    "54001",
                    "a row type can have at most " + MAX_NESTED_FIELDS
                            + " fields, counting those of its fields once for each level");
        }
        return new SqlType(
                TypeId.RECORD, Typmods.NONE, new RecordCodec(oid, name, List.copyOf(names), List.copyOf(types)));
    }

    /** Bounds both the depth and the breadth of a value, which a loop could otherwise nest or double without end. */
    private static int weight(List<SqlType> fields, int level) {
        int weight = 0;
        for (SqlType field : fields) {
            SqlType row = field.isArray() ? field.element() : field;
            weight += level + (row.hasFields() ? weight(row.fieldTypes(), level + 1) : 0);
        }
        return weight;
    }

    /** The type {@code record}, with fields that are known. */
    public static SqlType record(List<String> names, List<SqlType> types) {
        return composite(TypeId.RECORD.oid, TypeId.RECORD.shortName, names, types);
    }

    public SqlType array() {
        if (id != TypeId.ENUM && id.arrayOid() == 0) {
            throw new TuplockException(
                    SqlState.FEATURE_NOT_SUPPORTED,
                    isArray()
                            ? "arrays with several dimensions are not supported"
                            : "type " + displayName() + "[] is not supported");
        }
        return new SqlType(TypeId.ARRAY, typmod, new ArrayCodec(base()));
    }

    public boolean isArray() {
        return codec instanceof ArrayCodec;
    }

    /** The type of an array's elements. */
    public SqlType element() {
        return ((ArrayCodec) codec).element().with(typmod);
    }

    /** Whether this is a row whose fields are known. */
    public boolean hasFields() {
        return codec instanceof RecordCodec row && row.names() != null;
    }

    public List<String> fieldNames() {
        return Objects.requireNonNull(((RecordCodec) codec).names());
    }

    public List<SqlType> fieldTypes() {
        return ((RecordCodec) codec).types();
    }

    public List<String> labels() {
        return ((EnumCodec) codec).labels();
    }

    /** Whether it stands for whichever type a call's arguments have. */
    public boolean isPolymorphic() {
        return id == TypeId.ANYELEMENT
                || id == TypeId.ANYNONARRAY
                || ((id == TypeId.ARRAY || id == TypeId.ENUM) && codec instanceof TextCodec);
    }

    /** Whether its values can be compared. */
    public boolean isOrdered() {
        return isArray() ? element().isOrdered() : id != TypeId.JSON && id != TypeId.VOID;
    }

    public int oid() {
        if (codec instanceof ArrayCodec array) {
            SqlType element = array.element();
            // No object has a negative OID, so this cannot be another's.
            return element.oid() == element.id.oid ? element.id.arrayOid() : -element.oid();
        }
        return codec instanceof EnumCodec labels ? labels.oid() : codec instanceof RecordCodec row ? row.oid() : id.oid;
    }

    SqlType with(int modifier) {
        return modifier == typmod ? this : new SqlType(id, modifier, codec);
    }

    /** The size of a value in bytes, or a negative number if it varies: typlen. */
    public int length() {
        return id.length;
    }

    /** This type without its modifier. */
    public SqlType base() {
        return with(Typmods.NONE);
    }

    /** Whether the two are the same type, whatever their modifiers. */
    public boolean is(SqlType other) {
        return id == other.id && oid() == other.oid();
    }

    /** The name in error messages, such as {@code integer}. */
    public String displayName() {
        return isArray() ? element().displayName() + "[]" : oid() == id.oid ? id.displayName : shortName();
    }

    /** The name in pg_type, such as {@code int4}, which also names a cast's column. */
    public String shortName() {
        if (codec instanceof ArrayCodec array) {
            return "_" + array.element().shortName();
        }
        return codec instanceof EnumCodec labels
                ? labels.name()
                : codec instanceof RecordCodec row ? row.name() : id.shortName;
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

    @Override
    public String toString() {
        return Typmods.describe(this);
    }
}
