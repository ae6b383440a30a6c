package io.tuplock.internal.pgbench.expression;

/** The seeded functions that scatter keys. */
final class Hashes {
    private static final long MURMUR_MULTIPLIER = 0xC6A4A7935BD1E995L;
    private static final int MURMUR_SHIFT = 47;
    private static final long FNV_OFFSET_BASIS = 0xCBF29CE484222325L;
    private static final long FNV_PRIME = 0x100000001B3L;
    private static final int FEISTEL_ROUNDS = 8;

    private Hashes() {}

    /** MurmurHash64A of the value's eight bytes. */
    static long murmur2(long value, long seed) {
        long length = Long.BYTES;
        long block = fold(value * MURMUR_MULTIPLIER) * MURMUR_MULTIPLIER;
        long hash = (seed ^ (length * MURMUR_MULTIPLIER) ^ block) * MURMUR_MULTIPLIER;
        return fold(fold(hash) * MURMUR_MULTIPLIER);
    }

    private static long fold(long bits) {
        return bits ^ (bits >>> MURMUR_SHIFT);
    }

    /** FNV-1a of the value's eight bytes, lowest first. */
    static long fnv1a(long value, long seed) {
        long hash = FNV_OFFSET_BASIS ^ seed;
        for (int shift = 0; shift < Long.SIZE; shift += Byte.SIZE) {
            hash = (hash ^ ((value >>> shift) & 0xFF)) * FNV_PRIME;
        }
        return hash;
    }

    /**
     * Where a pseudo-random permutation of {@code [0, size)} sends the value. It is not the permutation that pgbench
     * picks for the same seed: a Feistel network shuffles the next power of four, until the result is in range again.
     */
    static long permute(long value, long size, long seed) {
        if (size <= 0) {
            throw new EvaluationException("permute size parameter must be greater than zero");
        }
        int halfBits = (Long.SIZE - Long.numberOfLeadingZeros(size - 1) + 1) / 2;
        long mask = (1L << halfBits) - 1;
        long result = Math.floorMod(value, size);
        do {
            long left = result >>> halfBits;
            long right = result & mask;
            for (int round = 1; round <= FEISTEL_ROUNDS; round++) {
                long next = (left + murmur2(right, murmur2(round, seed))) & mask;
                left = right;
                right = next;
            }
            result = left << halfBits | right;
        } while (Long.compareUnsigned(result, size) >= 0);
        return result;
    }
}
