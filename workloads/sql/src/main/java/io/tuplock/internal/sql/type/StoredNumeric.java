package io.tuplock.internal.sql.type;

import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * A numeric in a tuple: one of three headers, and then its digits in base 10,000, all in 16-bit words.
 *
 * <pre>
 * long     | 0 | sign | scale (14 bits) |    | weight |
 * short    | 1 | 0 | sign | scale (6 bits) | weight (7 bits) |
 * special  | 1 | 1 | which (2 bits) | 0 |
 * </pre>
 */
final class StoredNumeric {
    private static final int FORM = 0xC000;
    private static final int SHORT = 0x8000;
    private static final int SHORT_NEGATIVE = 0x2000;
    private static final int SHORT_SCALE_MAX = 0x3F;
    private static final int SHORT_WEIGHT_BITS = 7;

    private StoredNumeric() {}

    static byte[] encode(Object value) {
        int sign = NumericCodec.sign(value);
        if (!(value instanceof BigDecimal number)) {
            return words(new short[0], sign);
        }
        int weight = NumericCodec.weight(number);
        if (number.scale() > SHORT_SCALE_MAX || weight != shortWeight(weight)) {
            return words(NumericCodec.digits(number), sign | number.scale(), weight);
        }
        int header = SHORT
                | (sign == NumericCodec.NEGATIVE ? SHORT_NEGATIVE : 0)
                | number.scale() << SHORT_WEIGHT_BITS
                | (weight & ((1 << SHORT_WEIGHT_BITS) - 1));
        return words(NumericCodec.digits(number), header);
    }

    static Object decode(byte[] stored) {
        ByteBuffer in = ByteBuffer.wrap(stored).order(ByteOrder.LITTLE_ENDIAN);
        int header = Short.toUnsignedInt(in.getShort());
        if ((header & FORM) == FORM) {
            return NumericCodec.compose(header, 0, 0, 0, in);
        }
        if ((header & FORM) == SHORT) {
            int sign = (header & SHORT_NEGATIVE) == 0 ? NumericCodec.POSITIVE : NumericCodec.NEGATIVE;
            int scale = header >> SHORT_WEIGHT_BITS & SHORT_SCALE_MAX;
            return NumericCodec.compose(sign, shortWeight(header), scale, in.remaining() / Short.BYTES, in);
        }
        int weight = in.getShort();
        return NumericCodec.compose(header & FORM, weight, header & ~FORM, in.remaining() / Short.BYTES, in);
    }

    private static int shortWeight(int bits) {
        return bits << (Integer.SIZE - SHORT_WEIGHT_BITS) >> (Integer.SIZE - SHORT_WEIGHT_BITS);
    }

    private static byte[] words(short[] digits, int... header) {
        ByteBuffer out = ByteBuffer.allocate((header.length + digits.length) * Short.BYTES)
                .order(ByteOrder.LITTLE_ENDIAN);
        for (int word : header) {
            out.putShort((short) word);
        }
        for (short digit : digits) {
            out.putShort(digit);
        }
        return out.array();
    }
}
