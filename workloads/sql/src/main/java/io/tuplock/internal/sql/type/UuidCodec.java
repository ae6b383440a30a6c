package io.tuplock.internal.sql.type;

import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.UUID;
import java.util.regex.Pattern;

/** uuid. A hyphen may follow any group of four digits, and braces may surround the whole. */
final class UuidCodec implements Codec {
    private static final Pattern DIGITS = Pattern.compile("(?:\\p{XDigit}{4}-?){7}\\p{XDigit}{4}");

    @Override
    public Object parse(String text) {
        String bare = text.startsWith("{") && text.endsWith("}") ? text.substring(1, text.length() - 1) : text;
        if (!DIGITS.matcher(bare).matches()) {
            throw TypeErrors.invalidSyntax("uuid", text);
        }
        return receive(ByteBuffer.wrap(HexFormat.of().parseHex(bare.replace("-", ""))));
    }

    @Override
    public void writeText(Object value, ByteSink out) {
        out.putText(value.toString());
    }

    @Override
    public Object receive(ByteBuffer in) {
        return new UUID(in.getLong(), in.getLong());
    }

    @Override
    public void writeBinary(Object value, ByteSink out) {
        out.putLong(((UUID) value).getMostSignificantBits());
        out.putLong(((UUID) value).getLeastSignificantBits());
    }

    /** By bytes. Java's own order treats the halves as signed. */
    @Override
    public int compare(Object a, Object b) {
        UUID left = (UUID) a;
        UUID right = (UUID) b;
        int high = Long.compareUnsigned(left.getMostSignificantBits(), right.getMostSignificantBits());
        return high != 0 ? high : Long.compareUnsigned(left.getLeastSignificantBits(), right.getLeastSignificantBits());
    }
}
