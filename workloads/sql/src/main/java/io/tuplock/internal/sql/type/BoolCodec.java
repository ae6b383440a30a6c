package io.tuplock.internal.sql.type;

import java.nio.ByteBuffer;
import java.util.Locale;

/** boolean. */
final class BoolCodec implements Codec {
    @Override
    public Object parse(String text) {
        String word = text.strip().toLowerCase(Locale.ROOT);
        if (!word.isEmpty()) {
            if ("true".startsWith(word) || "yes".startsWith(word) || word.equals("on") || word.equals("1")) {
                return true;
            }
            if ("false".startsWith(word) || "no".startsWith(word) || word.matches("off?|0")) {
                return false;
            }
        }
        throw TypeErrors.invalidSyntax("boolean", text);
    }

    @Override
    public void writeText(Object value, ByteSink out) {
        out.putByte((Boolean) value ? 't' : 'f');
    }

    @Override
    public Object receive(ByteBuffer in) {
        return in.get() != 0;
    }

    @Override
    public void writeBinary(Object value, ByteSink out) {
        out.putByte((Boolean) value ? 1 : 0);
    }

    @Override
    public int compare(Object a, Object b) {
        return Boolean.compare((Boolean) a, (Boolean) b);
    }
}
