package io.tuplock.internal.sql.type;

import io.tuplock.model.TuplockException;
import java.nio.ByteBuffer;

/** smallint, integer and bigint, and the unsigned xid and oid. */
final class IntegerCodec implements Codec {
    private static final long UNSIGNED_MAX = 0xFFFF_FFFFL;

    private final TypeId id;

    IntegerCodec(TypeId id) {
        this.id = id;
    }

    /** The value as {@code id}'s Java class, or the error of an overflow. */
    static Object narrow(TypeId id, long value) {
        if (!fits(id, value)) {
            throw overflow(id);
        }
        return switch (id) {
            case INT2 -> Short.valueOf((short) value);
            case INT4 -> Integer.valueOf((int) value);
            case INT8 -> Long.valueOf(value);
            default -> Long.valueOf(value & UNSIGNED_MAX);
        };
    }

    static TuplockException overflow(TypeId id) {
        return TypeErrors.outOfRange((id == TypeId.OID ? "OID" : id.displayName) + " out of range");
    }

    private static boolean fits(TypeId id, long value) {
        return switch (id) {
            case INT2 -> value == (short) value;
            case INT4 -> value == (int) value;
            case INT8 -> true;
            default -> value >= Integer.MIN_VALUE && value <= UNSIGNED_MAX;
        };
    }

    /** The radix that a prefix such as {@code 0x} at this place announces; 10 if there is none. */
    static int radixAt(String text, int at) {
        if (at + 2 >= text.length() || text.charAt(at) != '0') {
            return 10;
        }
        return switch (text.charAt(at + 1)) {
            case 'x', 'X' -> 16;
            case 'o', 'O' -> 8;
            case 'b', 'B' -> 2;
            default -> 10;
        };
    }

    @Override
    public Object parse(String text) {
        String number = text.strip();
        boolean negative = number.startsWith("-");
        int start = negative || number.startsWith("+") ? 1 : 0;
        int radix = radixAt(number, start);
        try {
            long negated = negatedDigits(text, number, radix == 10 ? start : start + 2, radix);
            long value = negative ? negated : Math.negateExact(negated);
            if (fits(id, value)) {
                return narrow(id, value);
            }
        } catch (ArithmeticException e) {
            throw outOfRange(text);
        }
        throw outOfRange(text);
    }

    /** Counts downwards, because the most negative value has no positive twin. */
    private long negatedDigits(String text, String number, int start, int radix) {
        long value = 0;
        boolean afterDigit = radix != 10;
        for (int i = start; i < number.length(); i++) {
            char c = number.charAt(i);
            int digit = c < 0x80 ? Character.digit(c, radix) : -1;
            if (digit >= 0) {
                value = Math.subtractExact(Math.multiplyExact(value, radix), digit);
            } else if (c != '_' || !afterDigit) {
                throw TypeErrors.invalidSyntax(id.displayName, text);
            }
            afterDigit = digit >= 0;
        }
        if (!afterDigit) {
            throw TypeErrors.invalidSyntax(id.displayName, text);
        }
        return value;
    }

    private TuplockException outOfRange(String text) {
        return TypeErrors.outOfRange("value \"" + text + "\" is out of range for type " + id.displayName);
    }

    @Override
    public void writeText(Object value, ByteSink out) {
        out.putDecimal(((Number) value).longValue());
    }

    @Override
    public Object receive(ByteBuffer in) {
        return narrow(id, id.length == 2 ? in.getShort() : id.length == 4 ? in.getInt() : in.getLong());
    }

    @Override
    public void writeBinary(Object value, ByteSink out) {
        switch (id) {
            case INT2 -> out.putShort((Short) value);
            case INT4 -> out.putInt((Integer) value);
            case INT8 -> out.putLong((Long) value);
            default -> out.putInt(((Long) value).intValue());
        }
    }

    @Override
    public int compare(Object a, Object b) {
        return Long.compare(((Number) a).longValue(), ((Number) b).longValue());
    }

    @Override
    public int hash(Object value) {
        return Long.hashCode(((Number) value).longValue());
    }
}
