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
        for (int i = 0; i < binary.length; i++) {
            Object value = values[i];
            if (value == null) {
                out.putInt(-1);
            } else {
                write(types[i], value, binary[i], out);
            }
        }
    }

    /** No virtual call: in a JVM that uses three writers, the JIT compiler would inline some and leave others as calls. */
    private void write(SqlType type, Object value, boolean binary, ByteSink out) {
        if (this == INLINED && binary) {
            writeInlined(type, value, out);
        } else if (this == TEMPORARY) {
            writeThroughTemporary(type, value, binary, out);
        } else if (this == BYTEWISE) {
            writeBytewise(type, value, binary, out);
        } else {
            writeInOneStep(type, value, binary, out);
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
