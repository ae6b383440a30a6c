package io.tuplock.internal.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.api.BugDetectors;
import com.code_intelligence.jazzer.api.SilentCloseable;
import com.code_intelligence.jazzer.junit.FuzzTest;
import io.tuplock.internal.testkit.Choices;
import io.tuplock.internal.testkit.Expect;
import io.tuplock.internal.testkit.Seeds;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.MethodSource;

/** All that a client sends on one connection, to a server that this process starts for it on the loopback address. */
class WireFuzzTest {
    /** Fills a message that was cut short, and then reads as one that is too long, so that the server hangs up. */
    private static final byte[] PADDING = "X".repeat(4096).getBytes(UTF_8);

    private static final int PATIENCE_MILLIS = 30;
    private static final int MOST_REPLY_BYTES = 1 << 20;
    private static final Pattern ERROR = Pattern.compile("\0V(?:ERROR|FATAL)\0C(\\w{5})\0M([^\0]*)");

    static Stream<byte[]> seeds() {
        return Seeds.forThisRun(WireSeeds.all().stream());
    }

    @MethodSource("seeds")
    @FuzzTest
    void anyInput(byte[] input) throws IOException {
        List<String> log = new CopyOnWriteArrayList<>();
        String replies;
        try (Server server = Server.start(ServerOptions.embedded(log::add))) {
            replies = converse(server.address(), WireSeeds.isStartup(input) ? input : afterLogin(input));
        }
        if (!log.isEmpty()) {
            throw new AssertionError(log.get(0));
        }
        for (Matcher error = ERROR.matcher(replies); error.find(); ) {
            Expect.clear(error.group(1), error.group(2), input);
        }
    }

    static Stream<byte[]> decisions() {
        return LongStream.range(0, 12).mapToObj(Choices::bytesOf);
    }

    /** Well-formed messages in any order, which changed bytes would seldom make. */
    @MethodSource("decisions")
    @FuzzTest
    void generatedDialogues(byte[] input) throws IOException {
        List<String> log = new CopyOnWriteArrayList<>();
        try (Server server = Server.start(ServerOptions.embedded(log::add));
                SilentCloseable ownServer = allowOnly(server.address())) {
            assertThat(Dialogues.from(input).replies(server.address()))
                    .noneMatch(reply -> reply.contains("XX000") || reply.endsWith("Z(closed)"));
        }
        assertThat(log).isEmpty();
    }

    private static SilentCloseable allowOnly(InetSocketAddress server) {
        return BugDetectors.allowNetworkConnections(
                (host, port) -> port == server.getPort() && host.equals(server.getHostString()));
    }

    private static byte[] afterLogin(byte[] input) {
        return ByteBuffer.allocate(WireSeeds.LOGIN.length + input.length)
                .put(WireSeeds.LOGIN)
                .put(input)
                .array();
    }

    private static String converse(InetSocketAddress server, byte[] requests) throws IOException {
        ByteArrayOutputStream replies = new ByteArrayOutputStream();
        try (SilentCloseable ownServer = allowOnly(server);
                Socket socket = new Socket(server.getAddress(), server.getPort())) {
            // A reset leaves no port in TIME_WAIT, of which a run would soon have used all.
            socket.setSoLinger(true, 0);
            socket.setSoTimeout(PATIENCE_MILLIS);
            socket.getOutputStream()
                    .write(ByteBuffer.allocate(requests.length + PADDING.length)
                            .put(requests)
                            .put(PADDING)
                            .array());
            read(socket.getInputStream(), replies);
        }
        return replies.toString(UTF_8);
    }

    private static void read(InputStream in, ByteArrayOutputStream replies) throws IOException {
        byte[] chunk = new byte[8192];
        try {
            for (int count = in.read(chunk); count >= 0 && replies.size() < MOST_REPLY_BYTES; count = in.read(chunk)) {
                replies.write(chunk, 0, count);
            }
        } catch (SocketTimeoutException | SocketException over) {
            // The server waits for more, or is in a long query, or has hung up. Closing it must end any of those.
        }
    }
}
