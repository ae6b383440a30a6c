package io.tuplock.internal.sql.type;

import java.math.BigInteger;

/**
 * Writes a finite float with the fewest digits that read back as it, by Giulietti's Schubfach method.
 *
 * <p>No JDK's {@code toString} will do. That of 17 is not always shortest, and later ones keep at least two digits and
 * accept a decimal that lies exactly halfway to the next float. PostgreSQL does neither: it prints 5e-324 and
 * 9.999999999999999e+22 where they print 4.9E-324 and 1.0E23.
 */
final class ShortestDecimal {
    private static final int MIN_POWER = -292;
    private static final int MAX_POWER = 324;
    private static final long LOW_63 = Long.MAX_VALUE;
    private static final double LOG10_2 = StrictMath.log10(2);
    private static final double LOG10_THREE_QUARTERS = StrictMath.log10(0.75);

    /** For each power of ten: its leading 126 bits, rounded up, in two halves, and the place of its first bit. */
    private static final long[] HIGH = new long[MAX_POWER - MIN_POWER + 1];

    private static final long[] LOW = new long[HIGH.length];
    private static final int[] LOG2 = new int[HIGH.length];

    static {
        for (int power = MIN_POWER; power <= MAX_POWER; power++) {
            BigInteger ten = BigInteger.TEN.pow(Math.abs(power));
            int log2 = power >= 0 ? ten.bitLength() - 1 : -ten.bitLength();
            BigInteger bits = power >= 0
                    ? ten.shiftLeft(125 - log2)
                    : BigInteger.ONE.shiftLeft(125 - log2).divide(ten);
            BigInteger roundedUp = bits.add(BigInteger.ONE);
            HIGH[power - MIN_POWER] = roundedUp.shiftRight(63).longValue();
            LOW[power - MIN_POWER] = roundedUp.longValue() & LOW_63;
            LOG2[power - MIN_POWER] = log2;
        }
    }

    private ShortestDecimal() {}

    static void write(double value, ByteSink out) {
        long bits = Double.doubleToRawLongBits(value);
        if (bits < 0) {
            out.putByte('-');
        }
        writeMagnitude(bits & Long.MAX_VALUE, 52, Double.MAX_EXPONENT, 15, out);
    }

    static void write(float value, ByteSink out) {
        int bits = Float.floatToRawIntBits(value);
        if (bits < 0) {
            out.putByte('-');
        }
        writeMagnitude(bits & Integer.MAX_VALUE, 23, Float.MAX_EXPONENT, 6, out);
    }

    private static void writeMagnitude(long bits, int fractionBits, int bias, int plainDigits, ByteSink out) {
        if (bits == 0) {
            out.putByte('0');
            return;
        }
        int biased = (int) (bits >>> fractionBits);
        long fraction = bits & ((1L << fractionBits) - 1);
        long significand = biased == 0 ? fraction : fraction | 1L << fractionBits;
        int exponent = Math.max(biased, 1) - bias - fractionBits;
        // At a power of two, the float below is half as far away as the one above.
        boolean lopsided = fraction == 0 && biased > 1;
        int decimalExponent = (int) Math.floor(exponent * LOG10_2 + (lopsided ? LOG10_THREE_QUARTERS : 0));

        long digits = shortest(significand, exponent, lopsided, -decimalExponent - MIN_POWER);
        while (digits % 10 == 0) {
            digits /= 10;
            decimalExponent++;
        }
        layOut(digits, decimalExponent, plainDigits, out);
    }

    /** The scale leaves between one and ten integers in the rounding interval, so at most one multiple of ten. */
    private static long shortest(long significand, int exponent, boolean lopsided, int power) {
        int shift = exponent + LOG2[power] + 2;
        long quarters = significand << 2;
        long lower = scale((quarters - (lopsided ? 1 : 2)) << shift, power);
        long exact = scale(quarters << shift, power);
        long upper = scale((quarters + 2) << shift, power);

        long below = exact >> 2;
        long tens = below / 10 * 10;
        if (lower < tens << 2) {
            return tens;
        }
        if ((tens + 10) << 2 < upper) {
            return tens + 10;
        }
        boolean belowFits = lower < below << 2;
        boolean aboveFits = (below + 1) << 2 < upper;
        if (belowFits != aboveFits) {
            return belowFits ? below : below + 1;
        }
        long pastHalf = exact - ((below << 2) + 2);
        return pastHalf < 0 || (pastHalf == 0 && below % 2 == 0) ? below : below + 1;
    }

    /** Multiplies by a power of ten. An inexact result is made odd, so that it never ties with an even bound. */
    private static long scale(long value, int power) {
        long middle = ((HIGH[power] * value) >>> 1) + Math.multiplyHigh(LOW[power], value);
        long whole = Math.multiplyHigh(HIGH[power], value) + (middle >>> 63);
        return (middle & LOW_63) == 0 ? whole : whole | 1;
    }

    private static void layOut(long digits, int exponent, int plainDigits, ByteSink out) {
        int count = Digits.count(digits);
        int leading = exponent + count - 1;
        if (leading < -4 || leading >= plainDigits) {
            putWithPoint(digits, count - 1, out);
            out.putByte('e');
            out.putByte(leading < 0 ? '-' : '+');
            out.putDigits(Math.abs(leading), Math.abs(leading) < 100 ? 2 : 3);
        } else if (exponent >= 0) {
            out.putDecimal(digits * Digits.powerOfTen(exponent));
        } else {
            putWithPoint(digits, -exponent, out);
        }
    }

    /** Writes {@code digits} with a point before the last {@code places} of them. */
    static void putWithPoint(long digits, int places, ByteSink out) {
        out.putDecimal(places > 18 ? 0 : digits / Digits.powerOfTen(places));
        if (places > 0) {
            out.putByte('.');
            out.putDigits(digits, places);
        }
    }
}
