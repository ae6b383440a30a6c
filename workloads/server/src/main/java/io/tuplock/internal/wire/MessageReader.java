package io.tuplock.internal.wire;

import io.tuplock.internal.sql.type.Utf8;
import io.tuplock.model.SqlState;
import io.tuplock.model.TuplockException;
import java.nio.ByteBuffer;

/** Reads one message at a time, and then its fields in order. A message is valid until the next is read. */
public final class MessageReader {
    public static final int MAX_MESSAGE_MEGABYTES = 16;

    private static final int MAX_STARTUP_BYTES = 10_000;
    private static final int USUAL_CAPACITY = 32 * 1024;

    private final Link link;
    private byte[] bytes = new byte[USUAL_CAPACITY];
    private int position;
    private int messageEnd;
    private int filled;

    public MessageReader(Link link) {
        this.link = link;
    }

    /** Waits for the next message's type. {@link #readBody} must follow. */
    public char readType() {
        position = messageEnd;
        await(1);
        return (char) getByte();
    }

    public void readBody() {
        int length = readLength();
        if (length < 0) {
            throw ConnectionFailure.of(ConnectionFailure.PROTOCOL_VIOLATION, "invalid message length");
        }
        if (length > MAX_MESSAGE_MEGABYTES << 20) {
            throw ConnectionFailure.of(
                    SqlState.PROGRAM_LIMIT_EXCEEDED,
                    "message of " + length + " bytes exceeds the limit of " + MAX_MESSAGE_MEGABYTES + " MB");
        }
        await(length);
    }

    /** Reads a whole message, and returns its type. */
    public char next() {
        char type = readType();
        readBody();
        return type;
    }

    /** Reads one of the messages that open a connection, which have no type. */
    public void nextStartupPacket() {
        position = messageEnd;
        int length = readLength();
        if (length < Integer.BYTES || length > MAX_STARTUP_BYTES) {
            throw ConnectionFailure.of(ConnectionFailure.PROTOCOL_VIOLATION, "invalid length of startup packet");
        }
        await(length);
    }

    private int readLength() {
        await(Integer.BYTES);
        return Math.max(getInt(), 0) - Integer.BYTES;
    }

    /** Waits for the next {@code count} bytes. The buffer grows with what arrives, not with what was announced. */
    private void await(int count) {
        while (filled - position < count) {
            if (position > 0 || filled == bytes.length) {
                int kept = filled - position;
                int capacity = kept == bytes.length
                        ? Math.min(2 * kept, count)
                        : Math.max(kept, count) < USUAL_CAPACITY ? USUAL_CAPACITY : bytes.length;
                byte[] target = capacity == bytes.length ? bytes : new byte[capacity];
                System.arraycopy(bytes, position, target, 0, kept);
                bytes = target;
                position = 0;
                filled = kept;
            }
            filled += link.read(bytes, filled, bytes.length - filled);
        }
        messageEnd = position + count;
    }

    public int remaining() {
        return messageEnd - position;
    }

    public int getByte() {
        return bytes[take(1)] & 0xFF;
    }

    public int getUnsignedShort() {
        int at = take(Short.BYTES);
        return (bytes[at] & 0xFF) << 8 | (bytes[at + 1] & 0xFF);
    }

    public int getInt() {
        return getUnsignedShort() << 16 | getUnsignedShort();
    }

    /** A string that ends in a zero byte. */
    public String getString() {
        int end = position;
        while (end < messageEnd && bytes[end] != 0) {
            end++;
        }
        if (end == messageEnd) {
            throw violation("invalid string in message");
        }
        String text = getText(end - position);
        position++;
        return text;
    }

    public String getText(int count) {
        return count == 0 ? "" : Utf8.decode(bytes, take(count), count);
    }

    /** A view of the next bytes. */
    public ByteBuffer getBytes(int count) {
        return ByteBuffer.wrap(bytes, take(count), count);
    }

    public void expectEnd() {
        if (position != messageEnd) {
            throw violation("invalid message format");
        }
    }

    private int take(int count) {
        if (count < 0 || count > remaining()) {
            throw violation("insufficient data left in message");
        }
        position += count;
        return position - count;
    }

    /** A fault inside a message. The framing is intact, so the connection can go on. */
    public static TuplockException violation(String message) {
        return new TuplockException(ConnectionFailure.PROTOCOL_VIOLATION, message);
    }
}
