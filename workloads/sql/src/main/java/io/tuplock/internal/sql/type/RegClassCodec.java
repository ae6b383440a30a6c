package io.tuplock.internal.sql.type;

import java.nio.ByteBuffer;

/** regclass, without the catalog: it reads only numbers. Whoever has the catalog turns names into values. */
final class RegClassCodec implements Codec {
    @Override
    public Object parse(String text) {
        return RegClass.unnamed((Long) SqlType.OID.parse(text));
    }

    @Override
    public void writeText(Object value, ByteSink out) {
        out.putText(((RegClass) value).name());
    }

    @Override
    public Object receive(ByteBuffer in) {
        return RegClass.unnamed(Integer.toUnsignedLong(in.getInt()));
    }

    @Override
    public void writeBinary(Object value, ByteSink out) {
        out.putInt((int) ((RegClass) value).oid());
    }

    @Override
    public int compare(Object a, Object b) {
        return Long.compare(((RegClass) a).oid(), ((RegClass) b).oid());
    }

    @Override
    public int hash(Object value) {
        return Long.hashCode(((RegClass) value).oid());
    }
}
