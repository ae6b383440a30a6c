package io.tuplock.internal.wire;

import io.tuplock.internal.sql.type.ByteSink;

/** Builds messages in the send buffer, and sends it when asked to or when it is full. */
public final class MessageWriter {
    private static final int FLUSH_AT = 32 * 1024;

    private final Link link;
    private ByteSink buffer = newBuffer();

    /** Where the last finished message ends, and so where the open one starts. */
    private int finished;

    public MessageWriter(Link link) {
        this.link = link;
    }

    private static ByteSink newBuffer() {
        return new ByteSink(FLUSH_AT + 8192);
    }

    /** Opens a message, and returns the buffer for its body. One that an error left unfinished is dropped. */
    public ByteSink begin(char type) {
        buffer.truncate(finished);
        buffer.putByte(type);
        buffer.reserve(Integer.BYTES);
        return buffer;
    }

    public void putString(String text) {
        buffer.putText(text);
        buffer.putByte(0);
    }

    public void end() {
        buffer.setInt(finished + 1, buffer.size() - finished - 1);
        finished = buffer.size();
        if (finished >= FLUSH_AT) {
            flush();
        }
    }

    /** A message without a body. */
    public void send(char type) {
        begin(type);
        end();
    }

    /** Sends bytes that have no frame, as only the start of a connection does. */
    public void sendUnframed(byte... bytes) {
        flush();
        link.write(bytes, bytes.length);
    }

    public void flush() {
        int count = finished;
        finished = 0;
        buffer.truncate(0);
        link.write(buffer.array(), count);
        if (count > 4 * FLUSH_AT) {
            buffer = newBuffer();
        }
    }
}
