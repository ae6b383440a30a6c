package io.tuplock.internal.server;

import static io.tuplock.internal.wire.WireClient.PROTOCOL_3_0;

import io.tuplock.internal.sql.client.SqlSession;
import io.tuplock.internal.sql.type.ByteSink;
import io.tuplock.internal.wire.ConnectionFailure;
import io.tuplock.internal.wire.MessageReader;
import io.tuplock.internal.wire.MessageWriter;
import io.tuplock.model.SqlState;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What a new connection asks for: a session, or that another's statement be cancelled. */
sealed interface Startup {
    int CANCEL_REQUEST = 80877102;
    int SSL_REQUEST = 80877103;
    int GSS_REQUEST = 80877104;

    record Cancel(int pid, int secret) implements Startup {}

    record Login(String user, String database, Map<String, String> settings) implements Startup {
        /** A backslash keeps the next character, such as a space, in its word. */
        private static final Pattern OPTION =
                Pattern.compile("\\s*+(?:-c\\s*+|--)([^=\\s]++)=((?:[^\\s\\\\]|\\\\.)*+)");

        void configure(SqlSession session) {
            session.configure("session_authorization", user);
            settings.forEach((name, value) -> {
                // Drivers send their own zone unasked. Refusing it would lock them out; they are told that it is UTC.
                if (!name.equals("timezone")) {
                    session.configure(name, value);
                }
            });
        }

        private static Login of(Map<String, String> fields) {
            String user = fields.remove("user");
            if (user == null || user.isEmpty()) {
                throw ConnectionFailure.of("28000", "no PostgreSQL user name specified in startup packet");
            }
            String database = fields.remove("database");
            Map<String, String> settings =
                    parseOptions(fields.getOrDefault("options", "").strip());
            fields.remove("options");
            settings.putAll(fields);
            return new Login(user, database == null ? user : database, settings);
        }

        private static Map<String, String> parseOptions(String options) {
            Map<String, String> settings = new LinkedHashMap<>();
            Matcher option = OPTION.matcher(options);
            for (int at = 0; at < options.length(); at = option.end()) {
                if (!option.region(at, options.length()).lookingAt()) {
                    throw ConnectionFailure.of(
                            "42601",
                            "invalid command-line argument for server process: "
                                    + options.substring(at).strip());
                }
                settings.put(
                        option.group(1).replace('-', '_').toLowerCase(Locale.ROOT),
                        option.group(2).replaceAll("\\\\(.)", "$1"));
            }
            return settings;
        }
    }

    /** Declines encryption, and reads the request that follows. */
    static Startup read(MessageReader in, MessageWriter out) {
        in.nextStartupPacket();
        int code = in.getInt();
        for (int declined = 0; declined < 2 && (code == SSL_REQUEST || code == GSS_REQUEST); declined++) {
            out.sendUnframed((byte) 'N');
            in.nextStartupPacket();
            code = in.getInt();
        }
        if (code == CANCEL_REQUEST) {
            return new Cancel(in.getInt(), in.getInt());
        }
        if (code >>> 16 != 3) {
            throw ConnectionFailure.of(
                    SqlState.FEATURE_NOT_SUPPORTED,
                    "unsupported frontend protocol " + (code >>> 16) + "." + (code & 0xFFFF) + ": server supports 3.0");
        }
        Map<String, String> fields = new LinkedHashMap<>();
        List<String> extensions = new ArrayList<>();
        for (String name = in.getString(); !name.isEmpty(); name = in.getString()) {
            String value = in.getString();
            if (name.startsWith("_pq_.")) {
                extensions.add(name);
            } else {
                fields.put(name.toLowerCase(Locale.ROOT), value);
            }
        }
        if (code != PROTOCOL_3_0 || !extensions.isEmpty()) {
            negotiateDown(extensions, out);
        }
        return Login.of(fields);
    }

    private static void negotiateDown(List<String> unknownExtensions, MessageWriter out) {
        ByteSink body = out.begin('v');
        body.putInt(PROTOCOL_3_0);
        body.putInt(unknownExtensions.size());
        unknownExtensions.forEach(out::putString);
        out.end();
    }
}
