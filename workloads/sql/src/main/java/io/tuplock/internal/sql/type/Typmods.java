package io.tuplock.internal.sql.type;

import io.tuplock.internal.error.ErrorFields;
import io.tuplock.model.SqlState;
import io.tuplock.model.TuplockException;
import java.math.BigDecimal;
import java.math.RoundingMode;

/** Type modifiers: the length of a string, the precision and scale of a numeric, the precision of a time. */
final class Typmods {
    static final int NONE = -1;

    /** Lengths and numeric modifiers are stored with the size of a varlena header added. */
    private static final int BIAS = 4;

    private static final int MAX_LENGTH = 10 * 1024 * 1024;
    private static final int MAX_NUMERIC_PRECISION = 1000;
    private static final int MAX_TIME_PRECISION = 6;
    private static final int SCALE_BITS = 11;

    private Typmods() {}

    static SqlType declare(TypeId id, String name, int[] modifiers) {
        if (modifiers.length == 0) {
            return SqlType.of(id).with(id == TypeId.BPCHAR && !name.equals("bpchar") ? 1 + BIAS : NONE);
        }
        if (modifiers.length > (id == TypeId.NUMERIC ? 2 : 1)) {
            throw TypeErrors.invalidParameter("invalid type modifier");
        }
        int first = modifiers[0];
        if (name.equals("float")) {
            return floatOf(first);
        }
        return SqlType.of(id)
                .with(
                        switch (id) {
                            case INTERVAL ->
                                throw new TuplockException(
                                        SqlState.FEATURE_NOT_SUPPORTED,
                                        "the precision of an interval is not supported");
                            case VARCHAR -> lengthOf("varchar", first);
                            case BPCHAR -> lengthOf("char", first);
                            case NUMERIC -> numericOf(first, modifiers.length == 2 ? modifiers[1] : 0);
                            case TIME, TIMESTAMP, TIMESTAMPTZ -> Math.max(0, Math.min(first, MAX_TIME_PRECISION));
                            default ->
                                throw new TuplockException(
                                        "42601", "type modifier is not allowed for type \"" + name + "\"");
                        });
    }

    private static SqlType floatOf(int bits) {
        if (bits < 1 || bits > 53) {
            throw TypeErrors.invalidParameter(
                    "precision for type float must be " + (bits < 1 ? "at least 1 bit" : "less than 54 bits"));
        }
        return bits <= 24 ? SqlType.FLOAT4 : SqlType.FLOAT8;
    }

    private static int lengthOf(String type, int length) {
        if (length < 1 || length > MAX_LENGTH) {
            throw TypeErrors.invalidParameter(
                    "length for type " + type + (length < 1 ? " must be at least 1" : " cannot exceed " + MAX_LENGTH));
        }
        return length + BIAS;
    }

    private static int numericOf(int precision, int scale) {
        if (precision < 1 || precision > MAX_NUMERIC_PRECISION) {
            throw TypeErrors.invalidParameter("NUMERIC precision " + precision + " must be between 1 and 1000");
        }
        if (scale < -MAX_NUMERIC_PRECISION || scale > MAX_NUMERIC_PRECISION) {
            throw TypeErrors.invalidParameter("NUMERIC scale " + scale + " must be between -1000 and 1000");
        }
        return (precision << 16 | (scale & ((1 << SCALE_BITS) - 1))) + BIAS;
    }

    private static int precision(int typmod) {
        return (typmod - BIAS) >> 16;
    }

    private static int scale(int typmod) {
        return (typmod - BIAS) << (Integer.SIZE - SCALE_BITS) >> (Integer.SIZE - SCALE_BITS);
    }

    static String describe(SqlType type) {
        int typmod = type.typmod();
        if (typmod == NONE) {
            return type.displayName();
        }
        return switch (type.id()) {
            case ARRAY -> type.element() + "[]";
            case NUMERIC -> "numeric(" + precision(typmod) + "," + scale(typmod) + ")";
            case VARCHAR, BPCHAR -> type.displayName() + "(" + (typmod - BIAS) + ")";
            default -> type.displayName().replaceFirst(" ", "(" + typmod + ") ");
        };
    }

    /** Pads, cuts or rounds a value to its type's modifier. Only an explicit cast may cut more than blanks. */
    static Object fit(SqlType type, Object value, boolean explicit) {
        if (type.typmod() == NONE) {
            return value;
        }
        return switch (type.id()) {
            case ARRAY -> ArrayCodec.map(value, item -> fit(type.element(), item, explicit));
            case VARCHAR, BPCHAR -> fitString(type, (String) value, explicit);
            case NUMERIC -> fitNumeric(value, precision(type.typmod()), scale(type.typmod()));
            default -> fitTime((Long) value, Digits.powerOfTen(MAX_TIME_PRECISION - type.typmod()));
        };
    }

    private static String fitString(SqlType type, String text, boolean explicit) {
        int limit = type.typmod() - BIAS;
        int length = text.codePointCount(0, text.length());
        if (length <= limit) {
            return type.id() == TypeId.BPCHAR && length < limit ? text + " ".repeat(limit - length) : text;
        }
        int end = text.offsetByCodePoints(0, limit);
        if (!explicit && TextCodec.unpadded(text).length() > end) {
            throw new TuplockException(SqlState.STRING_DATA_RIGHT_TRUNCATION, "value too long for type " + type);
        }
        return text.substring(0, end);
    }

    private static Object fitNumeric(Object value, int precision, int scale) {
        String problem = "cannot hold an infinite value.";
        if (value instanceof BigDecimal number) {
            BigDecimal rounded = number.setScale(scale, RoundingMode.HALF_UP);
            if (rounded.signum() == 0 || rounded.precision() <= precision) {
                return Numerics.checked(rounded);
            }
            problem = "must round to an absolute value less than "
                    + (precision == scale ? "1." : "10^" + (precision - scale) + ".");
        } else if (((Double) value).isNaN()) {
            return value;
        }
        throw ErrorFields.withDetail(
                TypeErrors.outOfRange("numeric field overflow"),
                "A field with precision " + precision + ", scale " + scale + " " + problem);
    }

    private static long fitTime(long micros, long unit) {
        if (Timestamps.isInfinite(micros)) {
            return micros;
        }
        return Long.signum(micros) * ((Math.abs(micros) + unit / 2) / unit * unit);
    }
}
