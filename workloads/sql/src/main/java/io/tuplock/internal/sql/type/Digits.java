package io.tuplock.internal.sql.type;

import java.util.stream.LongStream;

/** Decimal digits of a long. */
final class Digits {
    private static final long[] POWERS =
            LongStream.iterate(1, power -> power * 10).limit(19).toArray();

    private Digits() {}

    static long powerOfTen(int exponent) {
        return POWERS[exponent];
    }

    /** How many digits a value that is not negative has. */
    static int count(long value) {
        int count = 1;
        while (count < POWERS.length && value >= POWERS[count]) {
            count++;
        }
        return count;
    }
}
