package io.tuplock.internal.teller;

/**
 * Amounts by teller, in two numbers. The total finds a lost update; the sum weighted by a hash of the teller also finds
 * two that cancel out, and an amount that reached the wrong row. Both may wrap, which does not upset a comparison.
 */
final class Ledger {
    private long total;
    private long weighted;

    void add(int teller, long amount) {
        total += amount;
        weighted += amount * weightOf(teller);
    }

    void add(Ledger other) {
        total += other.total;
        weighted += other.weighted;
    }

    void clear() {
        total = 0;
        weighted = 0;
    }

    long total() {
        return total;
    }

    boolean agreesWith(Ledger other) {
        return total == other.total && weighted == other.weighted;
    }

    private static long weightOf(int teller) {
        long spread = teller * 0x9E3779B97F4A7C15L;
        return (spread ^ (spread >>> 29)) * spread;
    }
}
