package io.tuplock.internal.wire;

import io.tuplock.internal.sql.type.ByteSink;
import io.tuplock.model.SqlState;
import io.tuplock.model.TuplockException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.nio.channels.SocketChannel;
import java.util.function.Consumer;

/** The least that a client can be. It does nothing with rows but hand them on, so what it times is the server. */
public final class WireClient implements AutoCloseable {
    public static final int PROTOCOL_3_0 = 3 << 16;
    public static final Consumer<MessageReader> DISCARD = message -> {};

    private final Link link;
    private final MessageReader in;
    private final MessageWriter out;

    private WireClient(Link link) {
        this.link = link;
        in = new MessageReader(link);
        out = new MessageWriter(link);
    }

    public static WireClient connect(InetSocketAddress address) {
        WireClient client;
        try {
            client = new WireClient(new Link(SocketChannel.open(address)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        ByteSink packet = new ByteSink(32);
        packet.putInt(0);
        packet.putInt(PROTOCOL_3_0);
        packet.putText("user\0tuplock\0\0");
        packet.setInt(0, packet.size());
        try {
            client.out.sendUnframed(packet.toByteArray());
            client.awaitReady(DISCARD);
            return client;
        } catch (TuplockException e) {
            client.close();
            throw e;
        }
    }

    public void query(String sql) {
        query(sql, DISCARD);
    }

    /** Sends a simple query, and hands over the body of each DataRow and CopyData. */
    public void query(String sql, Consumer<MessageReader> data) {
        out.begin('Q');
        out.putString(sql);
        out.end();
        awaitReady(data);
    }

    /** The integer in the first column of a query's last row. */
    public long queryInteger(String sql) {
        long[] value = {0};
        query(sql, row -> value[0] = firstInteger(row));
        return value[0];
    }

    public static long firstInteger(MessageReader row) {
        row.getUnsignedShort();
        return Long.parseLong(row.getText(row.getInt()));
    }

    public void prepare(String name, String sql) {
        ByteSink body = out.begin('P');
        out.putString(name);
        out.putString(sql);
        body.putShort(0);
        out.end();
        out.send('S');
        awaitReady(DISCARD);
    }

    /** Sends Bind, Describe, Execute and Sync as libpq does, with the parameters as text. */
    public void execute(String name, boolean binaryResult, Consumer<MessageReader> data, long... parameters) {
        ByteSink bind = out.begin('B');
        out.putString("");
        out.putString(name);
        bind.putShort(0);
        bind.putShort(parameters.length);
        for (long parameter : parameters) {
            int lengthAt = bind.reserve(Integer.BYTES);
            bind.putDecimal(parameter);
            bind.setLengthAt(lengthAt);
        }
        bind.putShort(1);
        bind.putShort(binaryResult ? 1 : 0);
        out.end();
        out.begin('D').putText("P\0");
        out.end();
        out.begin('E').putText("\0\0\0\0\0");
        out.end();
        out.send('S');
        awaitReady(data);
    }

    /** Reads up to ReadyForQuery, and then throws the error that came before it, if one did. */
    private void awaitReady(Consumer<MessageReader> data) {
        out.flush();
        TuplockException error = null;
        for (char type = in.next(); type != 'Z'; type = in.next()) {
            if (type == 'D' || type == 'd') {
                data.accept(in);
            } else if (type == 'E') {
                error = readError();
            }
        }
        if (error != null) {
            throw error;
        }
    }

    private TuplockException readError() {
        String sqlState = SqlState.INTERNAL_ERROR;
        String message = "";
        boolean fatal = false;
        for (int field = in.getByte(); field != 0; field = in.getByte()) {
            String text = in.getString();
            sqlState = field == 'C' ? text : sqlState;
            message = field == 'M' ? text : message;
            fatal |= field == 'V' && text.equals("FATAL");
        }
        if (fatal) {
            throw ConnectionFailure.of(sqlState, message);
        }
        return new TuplockException(sqlState, message);
    }

    /** Drops the connection without a goodbye. Any thread may. */
    @Override
    public void close() {
        link.close();
    }
}
