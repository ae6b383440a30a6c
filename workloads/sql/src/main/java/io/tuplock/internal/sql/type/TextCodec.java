package io.tuplock.internal.sql.type;

import java.nio.ByteBuffer;

/** The string types, in the C collation. The padding of {@code char(n)} counts for nothing in a comparison. */
final class TextCodec implements Codec {
    private final boolean padded;

    TextCodec(boolean padded) {
        this.padded = padded;
    }

    static String unpadded(String text) {
        int end = text.length();
        while (end > 0 && text.charAt(end - 1) == ' ') {
            end--;
        }
        return text.substring(0, end);
    }

    @Override
    public Object parse(String text) {
        return text;
    }

    @Override
    public void writeText(Object value, ByteSink out) {
        out.putText((String) value);
    }

    @Override
    public Object receive(ByteBuffer in) {
        byte[] bytes = new byte[in.remaining()];
        in.get(bytes);
        return Utf8.decode(bytes, 0, bytes.length);
    }

    @Override
    public void writeBinary(Object value, ByteSink out) {
        out.putText((String) value);
    }

    @Override
    public int compare(Object a, Object b) {
        String left = significant(a);
        String right = significant(b);
        int shared = Math.min(left.length(), right.length());
        for (int i = 0; i < shared; i++) {
            if (left.charAt(i) != right.charAt(i)) {
                // UTF-8 sorts by code point; UTF-16 does not.
                return Integer.compare(left.codePointAt(i), right.codePointAt(i));
            }
        }
        return Integer.compare(left.length(), right.length());
    }

    @Override
    public int hash(Object value) {
        return significant(value).hashCode();
    }

    private String significant(Object value) {
        return padded ? unpadded((String) value) : (String) value;
    }
}
