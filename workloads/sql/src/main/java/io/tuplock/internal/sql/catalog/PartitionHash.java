package io.tuplock.internal.sql.catalog;

import io.tuplock.internal.sql.type.SqlType;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/**
 * The hash that places a row among hash partitions. It gives PostgreSQL's values, so that the same rows share a
 * partition: Bob Jenkins's public-domain lookup3 of each column's bytes, with PostgreSQL's seeds.
 */
public final class PartitionHash {
    private static final long SEED = 0x7A5B22367996DCFDL;
    private static final long COMBINER = 0x49A0F4DD15E5A8E3L;
    private static final int START = 0x9E3779B9 + 3923095;
    private static final int[] MIX_ROTATIONS = {4, 6, 8, 16, 19, 4};
    private static final int[] FINAL_ROTATIONS = {14, 11, 25, 16, 4, 14, 24};
    private static final int BLOCK = 3 * Integer.BYTES;

    private PartitionHash() {}

    public static boolean supports(SqlType type) {
        return switch (type.id()) {
            case INT2, INT4, INT8, DATE, TIME, TIMESTAMP, TIMESTAMPTZ, TEXT, VARCHAR -> true;
            default -> false;
        };
    }

    static long of(@Nullable Object[] key) {
        long hash = 0;
        for (Object value : key) {
            if (value != null) {
                hash ^= lookup3(bytes(value), SEED) + COMBINER + (hash << 54) + (hash >>> 7);
            }
        }
        return hash;
    }

    /** The hash by which PostgreSQL joins and groups a value. */
    public static int unseeded(SqlType type, Object value) {
        return (int) lookup3(type.is(SqlType.TID) ? tidBytes((Long) value) : bytes(value), 0);
    }

    /** The two halves of the block number, the high one first, and then the line. */
    private static byte[] tidBytes(long tid) {
        return ByteBuffer.allocate(3 * Short.BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putShort((short) (tid >>> Integer.SIZE))
                .putShort((short) (tid >>> Short.SIZE))
                .putShort((short) tid)
                .array();
    }

    /** An integer is folded to 32 bits in a way that gives equal values of all widths the same hash. */
    private static byte[] bytes(Object value) {
        if (value instanceof String text) {
            return text.getBytes(StandardCharsets.UTF_8);
        }
        long number = ((Number) value).longValue();
        int high = (int) (number >> Integer.SIZE);
        int folded = (int) number ^ (number < 0 ? ~high : high);
        return ByteBuffer.allocate(Integer.BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(folded)
                .array();
    }

    /** Also what hashtext gives, from which applications make the keys of advisory locks. */
    public static long lookup3(byte[] data, long seed) {
        int start = START + data.length;
        int[] state = {start + (int) (seed >>> Integer.SIZE), start + (int) seed, start};
        if (seed != 0) {
            mix(state);
        }
        int whole = data.length - data.length % BLOCK;
        for (int i = 0; i < data.length; i++) {
            int at = i % BLOCK;
            // The last, partial block leaves the lowest byte of the third word alone.
            int shift = Byte.SIZE * (at % Integer.BYTES + (i >= whole && at >= 2 * Integer.BYTES ? 1 : 0));
            state[at / Integer.BYTES] += Byte.toUnsignedInt(data[i]) << shift;
            if (at == BLOCK - 1) {
                mix(state);
            }
        }
        for (int step = 0; step < FINAL_ROTATIONS.length; step++) {
            int from = state[(step + 1) % 3];
            int to = (step + 2) % 3;
            state[to] = (state[to] ^ from) - Integer.rotateLeft(from, FINAL_ROTATIONS[step]);
        }
        return (long) state[1] << Integer.SIZE | Integer.toUnsignedLong(state[2]);
    }

    private static void mix(int[] state) {
        for (int step = 0; step < MIX_ROTATIONS.length; step++) {
            int to = step % 3;
            int from = (step + 2) % 3;
            state[to] = (state[to] - state[from]) ^ Integer.rotateLeft(state[from], MIX_ROTATIONS[step]);
            state[from] += state[(step + 1) % 3];
        }
    }
}
