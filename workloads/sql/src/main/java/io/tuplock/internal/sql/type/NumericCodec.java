package io.tuplock.internal.sql.type;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.nio.ByteBuffer;
import java.util.regex.Pattern;

/** numeric. Its binary form is a count of digits, the first one's weight, a sign, a scale, and digits in base 10,000. */
final class NumericCodec implements Codec {
    static final int POSITIVE = 0x0000;
    static final int NEGATIVE = 0x4000;
    static final int NAN = 0xC000;
    static final int INFINITY = 0xD000;
    static final int NEGATIVE_INFINITY = 0xF000;

    private static final int BASE = 10_000;
    private static final int BASE_DIGITS = 4;
    private static final int LONG_DIGITS = 18;
    private static final String DIGITS = "\\d++(?:_\\d++)*+";
    private static final Pattern DECIMAL =
            Pattern.compile("[+-]?(?:D(?:\\.(?:D)?)?|\\.D)(?:[eE][+-]?D)?".replace("D", DIGITS));
    private static final Pattern NON_DECIMAL =
            Pattern.compile("(?i)[+-]?0(?:x(?:_?[0-9a-f])++|o(?:_?[0-7])++|b(?:_?[01])++)");

    @Override
    public Object parse(String text) {
        String number = text.strip();
        // Reading digits takes quadratic time, so a number that cannot fit is refused unread.
        if (number.length() > 2 * Numerics.MAX_WHOLE_DIGITS) {
            throw Numerics.overflow();
        }
        if (DECIMAL.matcher(number).matches()) {
            try {
                return Numerics.checked(new BigDecimal(number.replace("_", "")));
            } catch (NumberFormatException e) {
                throw Numerics.overflow();
            }
        }
        if (NON_DECIMAL.matcher(number).matches()) {
            int zero = number.indexOf('0');
            String digits =
                    number.substring(0, zero) + number.substring(zero + 2).replace("_", "");
            return Numerics.checked(new BigDecimal(new BigInteger(digits, IntegerCodec.radixAt(number, zero))));
        }
        Double special = FloatCodec.special(number);
        if (special == null) {
            throw TypeErrors.invalidSyntax("numeric", text);
        }
        return special;
    }

    @Override
    public void writeText(Object value, ByteSink out) {
        if (!(value instanceof BigDecimal number)) {
            out.putText(value.toString());
        } else if (number.precision() > LONG_DIGITS) {
            out.putText(number.toPlainString());
        } else {
            if (number.signum() < 0) {
                out.putByte('-');
            }
            ShortestDecimal.putWithPoint(smallMagnitude(number), number.scale(), out);
        }
    }

    private static long smallMagnitude(BigDecimal number) {
        return Math.abs(number.scaleByPowerOfTen(number.scale()).longValue());
    }

    @Override
    public Object receive(ByteBuffer in) {
        int count = Short.toUnsignedInt(in.getShort());
        int weight = in.getShort();
        int sign = Short.toUnsignedInt(in.getShort());
        int scale = Short.toUnsignedInt(in.getShort());
        if (scale > Numerics.MAX_SCALE) {
            throw TypeErrors.invalidBinary("invalid scale in external \"numeric\" value");
        }
        return compose(sign, weight, scale, count, in);
    }

    /** Makes a value from its header's fields and the {@code count} digits that follow in the buffer. */
    static Object compose(int sign, int weight, int scale, int count, ByteBuffer in) {
        BigDecimal magnitude = readDigits(in, count)
                .scaleByPowerOfTen(BASE_DIGITS * (weight + 1 - count))
                .setScale(scale, RoundingMode.DOWN);
        return switch (sign) {
            case POSITIVE -> magnitude;
            case NEGATIVE -> magnitude.negate();
            case NAN -> Double.valueOf(Double.NaN);
            case INFINITY -> Double.valueOf(Double.POSITIVE_INFINITY);
            case NEGATIVE_INFINITY -> Double.valueOf(Double.NEGATIVE_INFINITY);
            default -> throw TypeErrors.invalidBinary("invalid sign in external \"numeric\" value");
        };
    }

    private static BigDecimal readDigits(ByteBuffer in, int count) {
        if (count > LONG_DIGITS / BASE_DIGITS) {
            int low = count / 2;
            return readDigits(in, count - low)
                    .scaleByPowerOfTen(BASE_DIGITS * low)
                    .add(readDigits(in, low));
        }
        long value = 0;
        for (int i = 0; i < count; i++) {
            int digit = in.getShort();
            if (digit < 0 || digit >= BASE) {
                throw TypeErrors.invalidBinary("invalid digit in external \"numeric\" value");
            }
            value = value * BASE + digit;
        }
        return BigDecimal.valueOf(value);
    }

    static int sign(Object value) {
        if (value instanceof BigDecimal number) {
            return number.signum() < 0 ? NEGATIVE : POSITIVE;
        }
        double special = (Double) value;
        return Double.isNaN(special) ? NAN : special > 0 ? INFINITY : NEGATIVE_INFINITY;
    }

    /** The power of 10,000 that the first digit stands for. */
    static int weight(BigDecimal number) {
        return number.signum() == 0 ? 0 : Math.floorDiv(number.precision() - number.scale() - 1, BASE_DIGITS);
    }

    /** The magnitude in base 10,000, without zeros at either end. */
    static short[] digits(BigDecimal number) {
        if (number.signum() == 0) {
            return new short[0];
        }
        String decimal = number.precision() > LONG_DIGITS
                ? number.unscaledValue().abs().toString()
                : Long.toString(smallMagnitude(number));
        int end = decimal.length();
        while (decimal.charAt(end - 1) == '0') {
            end--;
        }
        int leadingZeros = BASE_DIGITS * (weight(number) + 1) - (number.precision() - number.scale());
        short[] digits = new short[(leadingZeros + end + BASE_DIGITS - 1) / BASE_DIGITS];
        for (int i = 0; i < end; i++) {
            int place = leadingZeros + i;
            long unit = Digits.powerOfTen(BASE_DIGITS - 1 - place % BASE_DIGITS);
            digits[place / BASE_DIGITS] += (short) ((decimal.charAt(i) - '0') * unit);
        }
        return digits;
    }

    @Override
    public void writeBinary(Object value, ByteSink out) {
        BigDecimal number = value instanceof BigDecimal finite ? finite : BigDecimal.ZERO;
        short[] digits = digits(number);
        int sign = sign(value);
        out.putShort(digits.length);
        out.putShort(weight(number));
        out.putShort(sign);
        // PostgreSQL reads an infinity's scale from bits that hold its sign, and so sends 32.
        out.putShort(sign == INFINITY || sign == NEGATIVE_INFINITY ? 32 : number.scale());
        for (short digit : digits) {
            out.putShort(digit);
        }
    }

    @Override
    public int compare(Object a, Object b) {
        if (a instanceof BigDecimal left && b instanceof BigDecimal right) {
            return left.compareTo(right);
        }
        return Double.compare(Numerics.standIn(a), Numerics.standIn(b));
    }

    @Override
    public int hash(Object value) {
        return (value instanceof BigDecimal number ? number.stripTrailingZeros() : value).hashCode();
    }
}
