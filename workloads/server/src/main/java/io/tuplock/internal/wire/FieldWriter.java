package io.tuplock.internal.wire;

import io.tuplock.internal.sql.type.ByteSink;
import io.tuplock.internal.sql.type.SqlType;
import org.jspecify.annotations.Nullable;

/**
 * The ways to append a value with its length word, as DataRow and binary COPY need. All give the same bytes; the
 * printtup and copy-binary studies set them against each other.
 */
public enum FieldWriter {
    /** Converts into a temporary and copies that, as printtup does with what an output function returns. */
    TEMPORARY,
    /** Reserves the length word a byte at a time, as pq_begintypsend does, and converts in place. */
    BYTEWISE,
    /** Reserves the length word in one step, and converts in place. */
    ONE_STEP,
    /** For a binary value of four or eight bytes, checks the capacity once and stores both parts without a call. */
    INLINED;

    /** Appends the number of fields, and then each. */
    public void writeRow(SqlType[] types, boolean[] binary, @Nullable Object[] values, ByteSink out) {
        out.putShort(binary.length);
        switch (this) {
            case TEMPORARY -> writeAllThroughTemporaries(types, binary, values, out);
            case BYTEWISE -> writeAllBytewise(types, binary, values, out);
            case ONE_STEP -> writeAllInOneStep(types, binary, values, out);
            case INLINED -> writeAllInlined(types, binary, values, out);
        }
    }

    // A loop for each writer. In a shared one, the JIT compiler inlines only the writer that ran while it was
    // profiling.

    private static void writeAllThroughTemporaries(
            SqlType[] types, boolean[] binary, @Nullable Object[] values, ByteSink out) {
        for (int i = 0; i < binary.length; i++) {
            Object value = values[i];
            if (value == null) {
                out.putInt(-1);
            } else {
                writeThroughTemporary(types[i], value, binary[i], out);
            }
        }
    }

    private static void writeAllBytewise(SqlType[] types, boolean[] binary, @Nullable Object[] values, ByteSink out) {
        for (int i = 0; i < binary.length; i++) {
            Object value = values[i];
            if (value == null) {
                out.putInt(-1);
            } else {
                writeBytewise(types[i], value, binary[i], out);
            }
        }
    }

    private static void writeAllInOneStep(SqlType[] types, boolean[] binary, @Nullable Object[] values, ByteSink out) {
        for (int i = 0; i < binary.length; i++) {
            Object value = values[i];
            if (value == null) {
                out.putInt(-1);
            } else {
                writeInOneStep(types[i], value, binary[i], out);
            }
        }
    }

    private static void writeAllInlined(SqlType[] types, boolean[] binary, @Nullable Object[] values, ByteSink out) {
        for (int i = 0; i < binary.length; i++) {
            Object value = values[i];
            if (value == null) {
                out.putInt(-1);
            } else if (binary[i]) {
                writeInlined(types[i], value, out);
            } else {
                writeInOneStep(types[i], value, false, out);
            }
        }
    }

    private static void writeThroughTemporary(SqlType type, Object value, boolean binary, ByteSink out) {
        ByteSink temporary = new ByteSink(value instanceof String text ? text.length() : 32);
        convert(type, value, binary, temporary);
        out.putInt(temporary.size());
        out.put(temporary.array(), 0, temporary.size());
    }

    private static void writeBytewise(SqlType type, Object value, boolean binary, ByteSink out) {
        int lengthAt = out.size();
        out.putByte(0);
        out.putByte(0);
        out.putByte(0);
        out.putByte(0);
        convert(type, value, binary, out);
        out.setLengthAt(lengthAt);
    }

    private static void writeInOneStep(SqlType type, Object value, boolean binary, ByteSink out) {
        int lengthAt = out.size();
        out.putInt(0);
        convert(type, value, binary, out);
        out.setLengthAt(lengthAt);
    }

    private static void writeInlined(SqlType type, Object value, ByteSink out) {
        switch (type.id()) {
            case INT4, DATE -> putFour((Integer) value, out);
            case FLOAT4 -> putFour(Float.floatToRawIntBits((Float) value), out);
            case INT8, TIME, TIMESTAMP, TIMESTAMPTZ -> putEight((Long) value, out);
            case FLOAT8 -> putEight(Double.doubleToRawLongBits((Double) value), out);
            default -> writeInOneStep(type, value, true, out);
        }
    }

    private static void convert(SqlType type, Object value, boolean binary, ByteSink out) {
        if (binary) {
            type.writeBinary(value, out);
        } else {
            type.writeText(value, out);
        }
    }

    private static void putFour(int bits, ByteSink out) {
        out.putLong((long) Integer.BYTES << Integer.SIZE | Integer.toUnsignedLong(bits));
    }

    private static void putEight(long bits, ByteSink out) {
        int at = out.reserve(Integer.BYTES + Long.BYTES);
        out.setInt(at, Long.BYTES);
        out.setLong(at + Integer.BYTES, bits);
    }
}
