package io.tuplock.internal.testkit;

import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import java.util.function.Supplier;

/**
 * The decisions of a generator, one for each byte. A fuzzer that changes bytes then changes well-formed input, and so
 * gets past the parser. Once the bytes have run out every decision is the first, so list the simplest first.
 */
public final class Choices {
    private static final int SEEDED_BYTES = 512;

    private final byte[] bytes;
    private int used;

    public Choices(byte[] bytes) {
        this.bytes = bytes;
    }

    public static byte[] bytesOf(long seed) {
        byte[] bytes = new byte[SEEDED_BYTES];
        // Neighbouring seeds give Random nearly the same first number.
        new Random(seed * 0x9E3779B97F4A7C15L).nextBytes(bytes);
        return bytes;
    }

    public boolean hasMore() {
        return used < bytes.length;
    }

    /** A number from 0 up to a bound of at most 256. */
    public int below(int bound) {
        return hasMore() ? Byte.toUnsignedInt(bytes[used++]) % bound : 0;
    }

    public boolean oneIn(int times) {
        return below(times) == times - 1;
    }

    public String of(String... options) {
        return options[below(options.length)];
    }

    /** One of a list of up to 65,536. */
    public <T> T among(List<T> options) {
        return options.get((256 * below(256) + below(256)) % options.size());
    }

    /** From one to {@code most} items. */
    public String some(int most, String separator, Supplier<String> item) {
        StringJoiner items = new StringJoiner(separator);
        for (int count = 1 + below(most); count > 0; count--) {
            items.add(item.get());
        }
        return items.toString();
    }
}
