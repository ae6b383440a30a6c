package io.tuplock.internal.wire;

import io.tuplock.model.TuplockException;
import java.io.IOException;
import java.net.SocketTimeoutException;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.util.concurrent.locks.ReentrantLock;

/**
 * A blocking socket that one thread reads and writes, and that another may {@linkplain #probe probe}.
 *
 * <p>A socket's end is found only by reading up to it. So while the owner is busy elsewhere, as in a lock wait, a probe
 * reads ahead, and keeps what it finds for the owner. If too much lies before the end, it writes instead: the system
 * answers a write to a closed socket with a reset.
 */
public final class Link implements AutoCloseable {
    /** The JDK stages each transfer in a native buffer of its size, which the thread then keeps. */
    private static final int MAX_TRANSFER = 128 * 1024;

    private static final int MAX_READ_AHEAD = 1024 * 1024;

    private final SocketChannel channel;
    private final ReentrantLock reading = new ReentrantLock();
    private final ReentrantLock writing = new ReentrantLock();
    private volatile boolean ended;
    private Runnable beforeTransfer = () -> {};

    // Guarded by reading.
    private ByteBuffer ahead = ByteBuffer.allocate(0);
    private boolean readSinceProbe;

    /** What is left of a probe's message. Guarded by writing. */
    private ByteBuffer unsent = ByteBuffer.allocate(0);

    public Link(SocketChannel channel) throws IOException {
        this.channel = channel;
        channel.setOption(StandardSocketOptions.TCP_NODELAY, true);
        channel.socket().setSoTimeout(1); // Only a probe reads through the socket, and so only a probe times out.
    }

    /** Has an action run on the owner's thread before each read and write, any of which may block. */
    public void beforeTransfer(Runnable action) {
        beforeTransfer = action;
    }

    /** Reads at least one byte, and returns how many. */
    int read(byte[] target, int from, int room) {
        beforeTransfer.run();
        reading.lock();
        try {
            readSinceProbe = true;
            if (ahead.hasRemaining()) {
                int count = Math.min(room, ahead.remaining());
                ahead.get(target, from, count);
                return count;
            }
            int count = channel.read(ByteBuffer.wrap(target, from, Math.min(room, MAX_TRANSFER)));
            if (count < 0) {
                throw lose();
            }
            return count;
        } catch (IOException e) {
            throw lose();
        } finally {
            reading.unlock();
        }
    }

    void write(byte[] source, int count) {
        beforeTransfer.run();
        writing.lock();
        try {
            while (unsent.hasRemaining()) {
                channel.write(unsent);
            }
            for (int sent = 0; sent < count; ) {
                sent += channel.write(ByteBuffer.wrap(source, sent, Math.min(count - sent, MAX_TRANSFER)));
            }
        } catch (IOException e) {
            throw lose();
        } finally {
            writing.unlock();
        }
    }

    private TuplockException lose() {
        ended = true;
        return ConnectionFailure.lost();
    }

    /** Whether the other side is known to have gone, or this side was closed. */
    public boolean hasEnded() {
        return ended;
    }

    /**
     * Looks for the end of the socket, unless the owner is reading or has read since the last probe.
     *
     * @param harmless a message that the other side accepts at any time
     */
    public void probe(byte[] harmless) {
        if (ended || !reading.tryLock()) {
            return;
        }
        try {
            if (!readSinceProbe) {
                readAhead();
                if (!ended) {
                    nudge(harmless);
                }
            }
            readSinceProbe = false;
        } catch (SocketTimeoutException e) {
            // The other side is there, and has nothing more to say.
        } catch (IOException e) {
            ended = true;
        } finally {
            reading.unlock();
        }
    }

    private void readAhead() throws IOException {
        byte[] chunk = new byte[8192];
        while (!ended && ahead.remaining() < MAX_READ_AHEAD) {
            int count = channel.socket().getInputStream().read(chunk);
            if (count < 0) {
                ended = true;
            } else {
                ahead = ByteBuffer.allocate(ahead.remaining() + count)
                        .put(ahead)
                        .put(chunk, 0, count)
                        .flip();
            }
        }
    }

    /** The owner writes only whole messages, so this one falls between two. It must not block the prober. */
    private void nudge(byte[] message) throws IOException {
        if (!writing.tryLock()) {
            return;
        }
        try {
            if (!unsent.hasRemaining()) {
                unsent = ByteBuffer.wrap(message);
            }
            channel.configureBlocking(false);
            channel.write(unsent);
            channel.configureBlocking(true);
        } finally {
            writing.unlock();
        }
    }

    /** Makes the owner's next read, or the one it is in, fail. It can still write a last message. */
    public void stopReading() {
        ended = true;
        try {
            channel.shutdownInput();
        } catch (IOException e) {
            // It is closed already.
        }
    }

    /** Frees an owner that is held up because the other side does not read. */
    public void closeIfWriting() {
        if (writing.isLocked()) {
            close();
        }
    }

    @Override
    public void close() {
        ended = true;
        try {
            channel.close();
        } catch (IOException e) {
            // Nothing is left to do with it.
        }
    }
}
