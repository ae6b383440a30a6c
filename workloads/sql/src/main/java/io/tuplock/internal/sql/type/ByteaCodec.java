package io.tuplock.internal.sql.type;

import io.tuplock.model.TuplockException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HexFormat;

/** bytea. It reads the hex and escape forms, and writes hex. */
final class ByteaCodec implements Codec {
    @Override
    public Object parse(String text) {
        if (!text.startsWith("\\x")) {
            return unescape(text.getBytes(StandardCharsets.UTF_8));
        }
        try {
            return HexFormat.of().parseHex(text.substring(2).replaceAll("\\s", ""));
        } catch (IllegalArgumentException e) {
            throw TypeErrors.invalidParameter("invalid hexadecimal data");
        }
    }

    private static byte[] unescape(byte[] text) {
        ByteSink out = new ByteSink(text.length);
        int at = 0;
        while (at < text.length) {
            byte next = text[at++];
            if (next != '\\') {
                out.putByte(next);
            } else if (at < text.length && text[at] == '\\') {
                out.putByte(text[at++]);
            } else {
                String octal = new String(text, at, Math.min(3, text.length - at), StandardCharsets.ISO_8859_1);
                if (!octal.matches("[0-3][0-7]{2}")) {
                    throw new TuplockException("22P02", "invalid input syntax for type bytea");
                }
                out.putByte(Integer.parseInt(octal, 8));
                at += 3;
            }
        }
        return out.toByteArray();
    }

    @Override
    public void writeText(Object value, ByteSink out) {
        out.putText("\\x" + HexFormat.of().formatHex((byte[]) value));
    }

    @Override
    public Object receive(ByteBuffer in) {
        byte[] bytes = new byte[in.remaining()];
        in.get(bytes);
        return bytes;
    }

    @Override
    public void writeBinary(Object value, ByteSink out) {
        out.put((byte[]) value);
    }

    @Override
    public int compare(Object a, Object b) {
        return Arrays.compareUnsigned((byte[]) a, (byte[]) b);
    }

    @Override
    public int hash(Object value) {
        return Arrays.hashCode((byte[]) value);
    }
}
