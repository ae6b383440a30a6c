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
    /** List of Integer. */
    INT4_ARRAY(1007, -1, "integer[]", "_int4", "int[]", "int4[]"),
    /** List of String. */
    TEXT_ARRAY(1009, -1, "text[]", "_text"),
    /** List of Long. */
    XID_ARRAY(1011, -1, "xid[]", "_xid");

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

    boolean isTimestamp() {
        return this == TIMESTAMP || this == TIMESTAMPTZ;
    }

    Codec newCodec() {
        return switch (this) {
            case BOOL -> new BoolCodec();
            case INT2, INT4, INT8, XID, OID -> new IntegerCodec(this);
            case NUMERIC -> new NumericCodec();
            case FLOAT4, FLOAT8 -> new FloatCodec(this);
            case TEXT, VARCHAR, BPCHAR, NAME, CHAR, VOID, UNKNOWN -> new TextCodec(this == BPCHAR);
            case DATE, TIME, TIMESTAMP, TIMESTAMPTZ -> new DateTimeCodec(this);
            case TID -> new TidCodec();
            case REGCLASS -> new RegClassCodec();
            case BYTEA -> new ByteaCodec();
            case INT4_ARRAY -> new ArrayCodec(INT4);
            case TEXT_ARRAY -> new ArrayCodec(TEXT);
            case XID_ARRAY -> new ArrayCodec(XID);
        };
    }
}
