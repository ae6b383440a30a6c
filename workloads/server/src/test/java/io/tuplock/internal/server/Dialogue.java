package io.tuplock.internal.server;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Stream;

/**
 * One connection's requests, which tuplock and PostgreSQL should answer alike.
 *
 * <p>A request is some messages with bars between them, of which one brings a ReadyForQuery: {@code Q sql}, {@code P
 * statement sql}, {@code B portal statement values}, {@code D S name}, {@code E portal rows}, {@code C P name}, {@code
 * S}, and for COPY {@code d data}, {@code c} and {@code f}. The name {@code _} is the empty one, and data is written as
 * in a Java string.
 */
record Dialogue(List<String> requests) {
    static final String SET_UP = "Q SET client_min_messages = error; DROP TABLE IF EXISTS child, t, c;"
            + " CREATE TABLE t (k int PRIMARY KEY, n int NOT NULL DEFAULT 0 CHECK (n >= 0));"
            + " INSERT INTO t VALUES (1), (2), (3); CREATE TABLE c (a text, b int DEFAULT 7); RESET client_min_messages";

    private static final short NONE = 0;

    /** For each request, the replies. An error shows its SQLSTATE and the objects that it names, but not its words. */
    List<String> replies(InetSocketAddress server) throws IOException {
        try (RawClient client = new RawClient(server)) {
            client.packet(3 << 16, "user", "postgres", "").replies();
            String ready = ask(client, SET_UP);
            if (ready.contains("E(")) {
                throw new IllegalStateException("the tables were not made: " + ready);
            }
            List<String> replies = new ArrayList<>();
            for (String request : requests) {
                replies.add(ask(client, request));
                if (replies.get(replies.size() - 1).endsWith("Z(closed)")) {
                    return replies;
                }
            }
            // The session's locks are gone once the server has hung up.
            client.send('X').replies();
            return replies;
        }
    }

    private static String ask(RawClient client, String request) throws IOException {
        for (String message : request.split(" \\| ", -1)) {
            send(client, message.charAt(0), message.substring(Math.min(2, message.length())));
        }
        StringJoiner replies = new StringJoiner(" ");
        List<String> statuses = new ArrayList<>();
        String reply;
        do {
            reply = client.readMessage();
            if (reply.charAt(0) == 'S') {
                statuses.add(describe(reply));
            } else {
                replies.add(describe(reply));
            }
        } while (reply.charAt(0) != 'Z');
        statuses.stream().sorted().forEach(replies::add);
        return replies.toString();
    }

    private static void send(RawClient client, char type, String rest) throws IOException {
        String[] words = rest.split(" ", type == 'P' ? 2 : -1);
        switch (type) {
            case 'Q', 'f' -> client.send(type, rest);
            case 'P' -> client.send(type, name(words[0]), words[1], NONE);
            case 'B' -> {
                List<Object> fields = new ArrayList<>(List.of(name(words[0]), name(words[1]), NONE));
                fields.add((short) (words.length - 2));
                Stream.of(words).skip(2).forEach(value -> fields.addAll(List.of(value.length(), bytes(value))));
                fields.add(NONE);
                client.send(type, fields.toArray());
            }
            case 'D', 'C' -> client.send(type, words[0] + name(words[1]));
            case 'E' -> client.send(type, name(words[0]), Integer.parseInt(words[1]));
            case 'd' -> client.send(type, (Object) bytes(rest.translateEscapes()));
            default -> client.send(type);
        }
    }

    private static String describe(String message) {
        char type = message.charAt(0);
        String body = message.substring(1);
        String shown = switch (type) {
            case 'C', 'Z' -> body.replace("\0", "");
            case 'S' -> body.substring(0, body.length() - 1).replace('\0', '=');
            case 'E', 'N' -> fields(body);
            case 'D' -> values(body);
            case 'd' -> body;
            case 'T', 't' -> String.valueOf((int) body.charAt(1));
            default -> "";
        };
        return type + (shown.isEmpty() ? "" : "(" + escaped(shown) + ")");
    }

    private static String fields(String body) {
        return String.join(
                " ",
                Stream.of(body.split("\0"))
                        .filter(field -> field.matches("(?s)[Cstcn].*"))
                        .map(field ->
                                field.startsWith("C") ? field.substring(1) : field.charAt(0) + "=" + field.substring(1))
                        .toList());
    }

    private static String values(String body) {
        ByteBuffer row = ByteBuffer.wrap(bytes(body));
        StringJoiner values = new StringJoiner(",");
        for (int count = row.getShort(); count > 0; count--) {
            int length = row.getInt();
            values.add(length < 0 ? "NULL" : body.substring(row.position(), row.position() + length));
            row.position(row.position() + Math.max(0, length));
        }
        return values.toString();
    }

    private static String escaped(String text) {
        StringBuilder escaped = new StringBuilder();
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            int known = "\\\n\r\t".indexOf(c);
            escaped.append(
                    known >= 0 ? "\\" + "\\nrt".charAt(known) : c < ' ' || c > '~' ? "\\%03o".formatted((int) c) : c);
        }
        return escaped.toString();
    }

    private static String name(String written) {
        return written.equals("_") ? "" : written;
    }

    private static byte[] bytes(String text) {
        return text.getBytes(ISO_8859_1);
    }
}
