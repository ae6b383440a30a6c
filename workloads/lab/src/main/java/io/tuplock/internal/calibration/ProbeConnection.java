package io.tuplock.internal.calibration;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tuplock.internal.io.BadInputException;
import java.io.IOException;
import java.net.SocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * A connection to a PostgreSQL on this machine, and its backend as Linux sees it. It sends the messages that pgbench
 * would, and does as little else as it can: a driver would push out of the caches what is to be measured.
 */
final class ProbeConnection implements AutoCloseable {
    private static final int PROTOCOL_3 = 3 << 16;
    private static final int HEADER = 1 + Integer.BYTES;

    private final SocketChannel channel;
    private final ByteBuffer in = ByteBuffer.allocateDirect(2048).flip();
    private int pid;
    private int prepared;

    ProbeConnection(SocketAddress address) throws IOException {
        channel = SocketChannel.open(address);
        byte[] parameters = "user\0postgres\0\0".getBytes(UTF_8);
        ByteBuffer startUp = ByteBuffer.allocate(2 * Integer.BYTES + parameters.length);
        run(startUp.putInt(startUp.capacity()).putInt(PROTOCOL_3).put(parameters));
    }

    /** Gives the request that executes a statement, whose parameter is $1 if it has one. */
    ByteBuffer prepare(String sql, String parameter) throws IOException {
        String name = "s" + prepared++;
        run(request("P" + name + "\0" + sql + "\0\0\0", "S"));
        String values = sql.contains("$1") ? "\0\1\0\0\0" + (char) parameter.length() + parameter : "\0\0";
        return request("B\0" + name + "\0\0\0" + values + "\0\0", "DP\0", "E\0\0\0\0\0", "S");
    }

    static ByteBuffer query(String sql) {
        return request("Q" + sql + "\0");
    }

    /** Each message is its type's letter and then its body. */
    private static ByteBuffer request(String... messages) {
        ByteBuffer bytes =
                ByteBuffer.allocateDirect(String.join("", messages).length() + Integer.BYTES * messages.length);
        for (String message : messages) {
            byte[] body = message.substring(1).getBytes(UTF_8);
            bytes.put((byte) message.charAt(0))
                    .putInt(Integer.BYTES + body.length)
                    .put(body);
        }
        return bytes;
    }

    void run(ByteBuffer request) throws IOException {
        send(request);
        awaitReady();
    }

    void send(ByteBuffer request) throws IOException {
        channel.write(request.rewind());
    }

    void awaitReady() throws IOException {
        for (byte type = 0; type != 'Z'; ) {
            fill(HEADER);
            type = in.get();
            int length = in.getInt() - Integer.BYTES;
            fill(length);
            if (type == 'E') {
                String fields = UTF_8.decode(in.slice(in.position(), length)).toString();
                throw new BadInputException(
                        "PostgreSQL refused a probe: " + fields.replaceAll("(?s).*?\0M([^\0]*).*", "$1"));
            }
            pid = type == 'K' ? in.getInt(in.position()) : pid;
            in.position(in.position() + length);
        }
    }

    private void fill(int bytes) throws IOException {
        while (in.remaining() < bytes) {
            int read = channel.read(in.compact());
            in.flip();
            if (read <= 0) {
                throw new IOException("PostgreSQL closed the connection");
            }
        }
    }

    int pid() {
        return pid;
    }

    long cpuNanos() throws IOException {
        return Long.parseLong(field("schedstat", 0));
    }

    /** How often the backend has been given a core. */
    long turns() throws IOException {
        return Long.parseLong(field("schedstat", 2));
    }

    /** Returns once the backend has done all that it can. */
    @SuppressWarnings("ThreadPriorityCheck") // The backend may share this core, and a sleep would be timed too.
    void awaitSleep() throws IOException {
        do {
            Thread.yield();
        } while (field("stat", 2).equals("R"));
    }

    private String field(String file, int index) throws IOException {
        return Files.readString(Path.of("/proc", String.valueOf(pid), file))
                .strip()
                .split(" ", -1)[index];
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }
}
