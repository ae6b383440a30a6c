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
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.provider.MethodSource;

/** All that a client sends on one connection, to a server that this process starts on the loopback address. */
class WireFuzzTest {
    /** Fills a message that was cut short, and then reads as one that is too long, so that the server hangs up. */
    private static final byte[] PADDING = "X".repeat(4096).getBytes(UTF_8);

    private static final int PATIENCE_MILLIS = 30;
    private static final int MOST_REPLY_BYTES = 1 << 20;
    private static final Pattern ERROR = Pattern.compile("\0V(?:ERROR|FATAL)\0C(\\w{5})\0M([^\0]*)");
    private static final Pattern MADE = Pattern.compile("C\0\0\0.CREATE", Pattern.DOTALL);
    private static final int USES_OF_A_SERVER = 1000;
    private static final List<String> LOG = new CopyOnWriteArrayList<>();

    private static @Nullable Server standing;
    private static boolean spoilt;
    private static int uses;

    static Stream<byte[]> seeds() {
        return Seeds.forThisRun(WireSeeds.all().stream());
    }

    @MethodSource("seeds")
    @FuzzTest
    void anyInput(byte[] input) throws IOException {
        var unused = checkedReplies(WireSeeds.isStartup(input) ? input : afterLogin(input));
    }

    static Stream<byte[]> decisions() {
        return Seeds.decisions(12);
    }

    @MethodSource("decisions")
    @FuzzTest
    void editedMessages(byte[] input) throws IOException {
        var unused = checkedReplies(afterLogin(WireEdits.from(input)));
    }

    /** Well-formed messages in any order, which changed bytes would seldom make. */
    @MethodSource("decisions")
    @FuzzTest
    void generatedDialogues(byte[] input) throws IOException {
        InetSocketAddress address = standing();
        try (SilentCloseable ownServer = allowOnly(address)) {
            assertThat(Dialogues.from(input).replies(address))
                    .noneMatch(reply -> reply.contains("XX000") || reply.endsWith("Z(closed)"));
        }
        assertThat(LOG).isEmpty();
    }

    @Test
    void manyEditedConversationsGetAsFarAsARow() throws IOException {
        int withRows = 0;
        for (int seed = 0; seed < 40; seed++) {
            String replies = checkedReplies(afterLogin(WireEdits.from(Choices.bytesOf(seed))));
            withRows += replies.contains("SELECT 1\0") ? 1 : 0;
        }
        assertThat(withRows).isGreaterThan(5);
    }

    private static String checkedReplies(byte[] requests) throws IOException {
        String replies = converse(standing(), requests);
        assertThat(LOG).isEmpty();
        for (Matcher error = ERROR.matcher(replies); error.find(); ) {
            Expect.clear(error.group(1), error.group(2), requests);
        }
        spoilt = MADE.matcher(replies).find();
        return replies;
    }

    /** One server takes input after input, until one of them has made something that the next would find. */
    private static InetSocketAddress standing() {
        if (standing == null || spoilt || !LOG.isEmpty() || ++uses % USES_OF_A_SERVER == 0) {
            closeStanding();
            LOG.clear();
            spoilt = false;
            standing = Server.start(ServerOptions.embedded(LOG::add));
        }
        return standing.address();
    }

    @AfterAll
    static void closeStanding() {
        if (standing != null) {
            int known = LOG.size();
            standing.close();
            standing = null;
            assertThat(LOG).as("on closing").hasSize(known);
        }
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
