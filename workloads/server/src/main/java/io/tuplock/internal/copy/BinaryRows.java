package io.tuplock.internal.copy;

import io.tuplock.internal.sql.client.CopyRequest;
import io.tuplock.internal.sql.client.ResultColumn;
import io.tuplock.internal.sql.type.ByteSink;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Reads COPY's binary format. */
final class BinaryRows extends CopyIn {
    private final ByteSink field = new ByteSink(64);

    BinaryRows(CopyRequest request, CopyStream stream) {
        super(request, stream);
    }

    @Override
    boolean readRow(@Nullable Object[] values) {
        if (line == 1) {
            readHeader();
        }
        int count = stream.peek() == CopyStream.END ? -1 : read(Short.BYTES).getShort();
        if (count == -1) {
            if (stream.peek() != CopyStream.END) {
                throw badFormat("received copy data after EOF marker");
            }
            return false;
        }
        if (count != columns.size()) {
            throw badFormat("row field count is " + count + ", expected " + columns.size());
        }
        for (int i = 0; i < count; i++) {
            ResultColumn next = columns.get(i);
            column = next;
            int length = read(Integer.BYTES).getInt();
            values[i] = length == -1 ? null : next.type().receive(read(length));
        }
        return true;
    }

    private void readHeader() {
        for (int i = 0; i < CopyOptions.BINARY_SIGNATURE.length(); i++) {
            if (stream.read() != CopyOptions.BINARY_SIGNATURE.charAt(i)) {
                throw badFormat("COPY file signature not recognized");
            }
        }
        if (read(Integer.BYTES).getInt() >>> 16 != 0) {
            throw badFormat("unrecognized critical flags in COPY file header");
        }
        read(read(Integer.BYTES).getInt());
    }

    private ByteBuffer read(int count) {
        if (count < 0) {
            throw badFormat("invalid field size");
        }
        field.truncate(0);
        for (int i = 0; i < count; i++) {
            if (stream.readInto(field) == CopyStream.END) {
                throw badFormat("unexpected EOF in COPY data");
            }
        }
        return ByteBuffer.wrap(field.array(), 0, count);
    }
}
