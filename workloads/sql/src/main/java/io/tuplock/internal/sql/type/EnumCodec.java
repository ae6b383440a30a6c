package io.tuplock.internal.sql.type;

import io.tuplock.model.TuplockException;
import java.nio.ByteBuffer;
import java.util.List;

/** An enum, whose values are ordered as its labels are listed. */
record EnumCodec(int oid, String name, List<String> labels) implements Codec {
    @Override
    public Object parse(String text) {
        int place = labels.indexOf(text);
        if (place < 0) {
            throw new TuplockException("22P02", "invalid input value for enum " + name + ": \"" + text + "\"");
        }
        return place;
    }

    @Override
    public void writeText(Object value, ByteSink out) {
        out.putText(labels.get((Integer) value));
    }

    @Override
    public Object receive(ByteBuffer in) {
        return parse((String) SqlType.TEXT.receive(in));
    }

    @Override
    public void writeBinary(Object value, ByteSink out) {
        writeText(value, out);
    }

    @Override
    public int compare(Object a, Object b) {
        return Integer.compare((Integer) a, (Integer) b);
    }
}
