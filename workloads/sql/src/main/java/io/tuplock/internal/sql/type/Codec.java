package io.tuplock.internal.sql.type;

import java.nio.ByteBuffer;

/** One type's input, output, receive and send functions, and its order. */
public interface Codec {
    Object parse(String text);

    void writeText(Object value, ByteSink out);

    /** Reads a value from a buffer that ends where the value does. */
    Object receive(ByteBuffer in);

    void writeBinary(Object value, ByteSink out);

    int compare(Object a, Object b);

    /** Equal for values that compare as equal, and the same in every run. */
    default int hash(Object value) {
        return value.hashCode();
    }
}
