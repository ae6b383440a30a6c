package io.tuplock.internal.server;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.tuplock.internal.sql.type.ByteSink;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.SocketException;
import java.util.StringJoiner;

/** Sends whatever it is told to, and tells what came back as message types, such as {@code 1 2 E:42601 Z}. */
final class RawClient implements AutoCloseable {
    private final Socket socket;
    private final DataInputStream in;

    RawClient(Server server) throws IOException {
        this(server.address());
    }

    RawClient(InetSocketAddress server) throws IOException {
        socket = new Socket(server.getAddress(), server.getPort());
        socket.setTcpNoDelay(true);
        in = new DataInputStream(new BufferedInputStream(socket.getInputStream()));
    }

    static RawClient loggedIn(Server server) throws IOException {
        RawClient client = new RawClient(server);
        client.packet(3 << 16, "user", "test", "").replies();
        return client;
    }

    /** Strings end in a zero byte; other fields take the size of their class. */
    RawClient send(char type, Object... fields) throws IOException {
        return bytes((byte) type).packet(fields);
    }

    RawClient packet(Object... fields) throws IOException {
        ByteSink packet = new ByteSink(64);
        packet.putInt(0);
        for (Object field : fields) {
            if (field instanceof String text) {
                packet.put((text + '\0').getBytes(ISO_8859_1));
            } else if (field instanceof byte[] raw) {
                packet.put(raw);
            } else if (field instanceof Short small) {
                packet.putShort(small);
            } else {
                packet.putInt((Integer) field);
            }
        }
        packet.setInt(0, packet.size());
        return bytes(packet.toByteArray());
    }

    RawClient bytes(byte... raw) throws IOException {
        socket.getOutputStream().write(raw);
        return this;
    }

    /** Parse, Bind and Execute of the unnamed statement. */
    RawClient run(String sql) throws IOException {
        short none = 0;
        return send('P', "", sql, none).send('B', "", "", none, none, none).send('E', "", 0);
    }

    /** Reads up to ReadyForQuery, CopyInResponse or the end of the connection. It leaves out ParameterStatus. */
    String replies() throws IOException {
        StringJoiner types = new StringJoiner(" ");
        int type;
        do {
            type = readType();
            if (type < 0) {
                return types.add("closed").toString();
            }
            String body = readBody();
            if (type != 'S') {
                types.add(type == 'E' ? "E:" + body.replaceFirst("(?s).*?\0C(.{5}).*", "$1") : "" + (char) type);
            }
        } while (type != 'Z' && type != 'G');
        return types.toString();
    }

    /** The next message's type and body. The end of the connection reads as {@code Zclosed}. */
    String readMessage() throws IOException {
        int type = readType();
        return type < 0 ? "Zclosed" : (char) type + readBody();
    }

    private String readBody() throws IOException {
        return new String(in.readNBytes(in.readInt() - 4), ISO_8859_1);
    }

    int readType() throws IOException {
        try {
            return in.read();
        } catch (SocketException reset) {
            return -1;
        }
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }
}
