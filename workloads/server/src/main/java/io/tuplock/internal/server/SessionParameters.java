package io.tuplock.internal.server;

import io.tuplock.internal.sql.client.Command;
import io.tuplock.internal.sql.client.SqlSession;
import io.tuplock.internal.wire.FieldWriter;
import io.tuplock.internal.wire.MessageWriter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The settings that the protocol depends on: those reported with ParameterStatus, and how rows are written. */
final class SessionParameters {
    private static final List<String> REPORTED = List.of(
            "application_name",
            "client_encoding",
            "DateStyle",
            "integer_datetimes",
            "server_encoding",
            "server_version",
            "standard_conforming_strings",
            "TimeZone");

    private final SqlSession session;
    private final Map<String, String> reported = new ConcurrentHashMap<>();
    private FieldWriter rowWriter = FieldWriter.ONE_STEP;
    private boolean stale = true;

    SessionParameters(SqlSession session) {
        this.session = session;
    }

    void noteCommand(Command command) {
        if (command == Command.SET || command == Command.RESET || command == Command.DISCARD_ALL) {
            stale = true;
            chooseRowWriter();
        }
    }

    /** As last reported. Any thread may ask. */
    String applicationName() {
        return reported.getOrDefault("application_name", "");
    }

    FieldWriter rowWriter() {
        return rowWriter;
    }

    FieldWriter copyWriter() {
        return FieldWriter.valueOf(session.setting("tuplock.copy_binary").toUpperCase(Locale.ROOT));
    }

    private void chooseRowWriter() {
        boolean temporary = session.setting("tuplock.printtup").equals("temporary");
        rowWriter = temporary ? FieldWriter.TEMPORARY : FieldWriter.ONE_STEP;
    }

    /** Reports what has changed. A change can be undone until its transaction has ended, so it is watched till then. */
    void report(boolean inTransaction, MessageWriter out) {
        if (!stale) {
            return;
        }
        stale = inTransaction;
        chooseRowWriter();
        for (String name : REPORTED) {
            String value = session.setting(name);
            if (!value.equals(reported.put(name, value))) {
                out.begin('S');
                out.putString(name);
                out.putString(value);
                out.end();
            }
        }
    }
}
