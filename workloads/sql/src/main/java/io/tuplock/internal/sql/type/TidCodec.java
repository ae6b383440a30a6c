package io.tuplock.internal.sql.type;

import java.nio.ByteBuffer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** tid, such as {@code (0,1)}. */
final class TidCodec implements Codec {
    private static final Pattern TID = Pattern.compile("\\s*\\(\\s*(\\d{1,10}),\\s*(\\d{1,5})\\)\\s*");

    @Override
    public Object parse(String text) {
        Matcher parts = TID.matcher(text);
        if (parts.matches()) {
            long block = Long.parseLong(parts.group(1));
            long offset = Long.parseLong(parts.group(2));
            if (block >>> Integer.SIZE == 0 && offset >>> Short.SIZE == 0) {
                return block << Short.SIZE | offset;
            }
        }
        throw TypeErrors.invalidSyntax("tid", text);
    }

    @Override
    public void writeText(Object value, ByteSink out) {
        long tid = (Long) value;
        out.putByte('(');
        out.putDecimal(tid >>> Short.SIZE);
        out.putByte(',');
        out.putDecimal(tid & 0xFFFF);
        out.putByte(')');
    }

    @Override
    public Object receive(ByteBuffer in) {
        return Integer.toUnsignedLong(in.getInt()) << Short.SIZE | Short.toUnsignedLong(in.getShort());
    }

    @Override
    public void writeBinary(Object value, ByteSink out) {
        long tid = (Long) value;
        out.putInt((int) (tid >>> Short.SIZE));
        out.putShort((int) tid);
    }

    @Override
    public int compare(Object a, Object b) {
        return Long.compare((Long) a, (Long) b);
    }
}
