package io.tuplock.internal.copy;

import io.tuplock.internal.sql.type.ByteSink;
import io.tuplock.internal.wire.ConnectionFailure;
import io.tuplock.internal.wire.MessageReader;
import io.tuplock.model.SqlState;
import io.tuplock.model.TuplockException;
import java.nio.ByteBuffer;
import java.util.HexFormat;

/** The bytes of a client's CopyData messages, up to CopyDone. */
final class CopyStream {
    static final int END = -1;

    private final MessageReader in;
    private ByteBuffer chunk = ByteBuffer.allocate(0);
    private boolean done;

    CopyStream(MessageReader in) {
        this.in = in;
    }

    int peek() {
        return hasMore() ? chunk.get(chunk.position()) & 0xFF : END;
    }

    int read() {
        return hasMore() ? chunk.get() & 0xFF : END;
    }

    /** Moves one byte to a line or field that is being gathered, and returns it. */
    int readInto(ByteSink target) {
        int next = read();
        if (target.size() >= MessageReader.MAX_MESSAGE_MEGABYTES << 20) {
            throw new TuplockException(
                    SqlState.PROGRAM_LIMIT_EXCEEDED,
                    "COPY row exceeds the limit of " + MessageReader.MAX_MESSAGE_MEGABYTES + " MB");
        }
        if (next != END) {
            target.putByte(next);
        }
        return next;
    }

    void skipRest() {
        while (hasMore()) {
            chunk.position(chunk.limit());
        }
    }

    private boolean hasMore() {
        while (!chunk.hasRemaining() && !done) {
            char type = in.next();
            switch (type) {
                case 'd' -> chunk = in.getBytes(in.remaining());
                case 'c' -> done = true;
                case 'f' ->
                    throw new TuplockException(SqlState.QUERY_CANCELED, "COPY from stdin failed: " + in.getString());
                case 'H', 'S' -> {
                    // A driver sends these after Execute, before it knows that the statement is a COPY.
                }
                default ->
                    throw ConnectionFailure.of(
                            ConnectionFailure.PROTOCOL_VIOLATION,
                            "unexpected message type 0x" + HexFormat.of().toHexDigits((byte) type)
                                    + " during COPY from stdin");
            }
        }
        return !done;
    }
}
