package io.tuplock.internal.sql.type;

import java.util.List;

/** The rows of pg_type that exist here. Each constant's comment names the Java class of its values. */
public enum TypeId {
    /** Boolean. */
    BOOL(16, 1, "boolean", "bool"),
    /** Short. */
    INT2(21, 2, "smallint", "int2"),
    /** Integer. */
    INT4(23, 4, "integer", "int4", "int"),
    /** Long. */
    INT8(20, 8, "bigint", "int8"),
    /** BigDecimal with a scale that is not negative; a Double for NaN and the infinities. */
    NUMERIC(1700, -1, "numeric", "numeric", "decimal", "dec"),
    /** Float. */
    FLOAT4(700, 4, "real", "float4"),
    /** Double. */
    FLOAT8(701, 8, "double precision", "float8", "float"),
    /** String. */
    TEXT(25, -1, "text", "text"),
    /** String. */
    VARCHAR(1043, -1, "character varying", "varchar", "char varying"),
    /** String, with its padding. */
    BPCHAR(1042, -1, "character", "bpchar", "char"),
    /** String. */
    NAME(19, 64, "name", "name"),
    /** String of one character. */
    CHAR(18, 1, "\"char\"", "char"),
    /** Integer: days since 2000-01-01. The extremes are the infinities. */
    DATE(1082, 4, "date", "date"),
    /** Long: microseconds since midnight. */
    TIME(1083, 8, "time without time zone", "time"),
    /** Long: microseconds since 2000-01-01. The extremes are the infinities. */
    TIMESTAMP(1114, 8, "timestamp without time zone", "timestamp"),
    /** Long, as for timestamp, in UTC. */
    TIMESTAMPTZ(1184, 8, "timestamp with time zone", "timestamptz"),
    /** The empty String. */
    VOID(2278, 4, "void", "void"),
    /** String: a literal whose type its place has yet to decide. */
    UNKNOWN(705, -2, "unknown", "unknown"),
    /** Long, from 0 to 2^32 - 1. */
    XID(28, 4, "xid", "xid"),
    /** Long: the block shifted left by 16 bits, and the offset. */
    TID(27, 6, "tid", "tid"),
    /** Long, from 0 to 2^32 - 1. */
    OID(26, 4, "oid", "oid"),
    /** {@link RegClass}. */
    REGCLASS(2205, 4, "regclass", "regclass"),
    /** An array of bytes. */
    BYTEA(17, -1, "bytea", "bytea"),
    /** Long: an xid, which here has no epoch. */
    XID8(5069, 8, "xid8", "xid8"),
    /** {@link java.util.UUID}. */
    UUID(2950, 16, "uuid", "uuid"),
    /** {@link Interval}. */
    INTERVAL(1186, 16, "interval", "interval"),
    /** String, as it was written. */
    JSON(114, -1, "json", "json"),
    /** {@link Jsonb}. */
    JSONB(3802, -1, "jsonb", "jsonb"),
    /** List of its element's class. Each array type has its own codec; this one is the pseudo-type. */
    ARRAY(2277, -1, "anyarray", "anyarray"),
    /** Integer: the label's place in its type's list. Each enum has its own codec, as each array does. */
    ENUM(3500, 4, "anyenum", "anyenum"),
    /** {@link RowValue}. A type whose fields are known has its own codec. */
    RECORD(2249, -1, "record", "record"),
    /** No value has this type or those after it. They stand in the declarations of functions. */
    TRIGGER(2279, 4, "trigger", "trigger"),
    ANYELEMENT(2283, 4, "anyelement", "anyelement"),
    ANYNONARRAY(2776, 4, "anynonarray", "anynonarray");

    final int oid;
    final int length;
    final String displayName;
    final String shortName;

    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
    private final List<String> aliases;

    TypeId(int oid, int length, String displayName, String shortName, String... aliases) {
        this.oid = oid;
        this.length = length;
        this.displayName = displayName;
        this.shortName = shortName;
        this.aliases = List.of(aliases);
    }

    boolean isCalled(String name) {
        return displayName.equals(name) || shortName.equals(name) || aliases.contains(name);
    }

    public boolean isInteger() {
        return this == INT2 || this == INT4 || this == INT8;
    }

    /** The numbers are declared in the order in which each converts implicitly to the next. */
    public boolean isNumber() {
        return compareTo(INT2) >= 0 && compareTo(FLOAT8) <= 0;
    }

    public boolean isString() {
        return compareTo(TEXT) >= 0 && compareTo(CHAR) <= 0;
    }

    /** The OID of the array of this type, or 0 if there is none. */
    int arrayOid() {
        return switch (this) {
            case BOOL -> 1000;
            case BYTEA -> 1001;
            case CHAR -> 1002;
            case NAME -> 1003;
            case INT2 -> 1005;
            case INT4 -> 1007;
            case TEXT -> 1009;
            case TID -> 1010;
            case XID -> 1011;
            case BPCHAR -> 1014;
            case VARCHAR -> 1015;
            case INT8 -> 1016;
            case FLOAT4 -> 1021;
            case FLOAT8 -> 1022;
            case OID -> 1028;
            case TIMESTAMP -> 1115;
            case DATE -> 1182;
            case TIME -> 1183;
            case TIMESTAMPTZ -> 1185;
            case INTERVAL -> 1187;
            case NUMERIC -> 1231;
            case XID8 -> 271;
            case UUID -> 2951;
            case JSON -> 199;
            case JSONB -> 3807;
            case RECORD -> 2287;
            default -> 0;
        };
    }

    boolean isTimestamp() {
        return this == TIMESTAMP || this == TIMESTAMPTZ;
    }

    Codec newCodec() {
        return switch (this) {
            case BOOL -> new BoolCodec();
            case INT2, INT4, INT8, XID, OID -> new IntegerCodec(this);
            case XID8 -> new IntegerCodec(INT8);
            case NUMERIC -> new NumericCodec();
            case FLOAT4, FLOAT8 -> new FloatCodec(this);
            case TEXT, VARCHAR, BPCHAR, NAME, CHAR, VOID, UNKNOWN -> new TextCodec(this == BPCHAR);
            case DATE, TIME, TIMESTAMP, TIMESTAMPTZ -> new DateTimeCodec(this);
            case TID -> new TidCodec();
            case REGCLASS -> new RegClassCodec();
            case BYTEA -> new ByteaCodec();
            case UUID -> new UuidCodec();
            case INTERVAL -> new IntervalCodec();
            case JSON, JSONB -> new JsonCodec(this == JSONB);
            case RECORD -> new RecordCodec(oid, shortName, null, List.of());
            case ARRAY, ENUM, TRIGGER, ANYELEMENT, ANYNONARRAY -> new TextCodec(false);
        };
    }
}
