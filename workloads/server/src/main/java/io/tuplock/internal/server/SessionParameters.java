package io.tuplock.internal.server;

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
            "default_transaction_read_only",
            "in_hot_standby",
            "integer_datetimes",
            "IntervalStyle",
            "is_superuser",
            "scram_iterations",
            "search_path",
            "server_encoding",
            "server_version",
            "session_authorization",
            "standard_conforming_strings",
            "TimeZone");

    private final SqlSession session;
    private final Map<String, String> reported = new ConcurrentHashMap<>();
    private FieldWriter rowWriter = FieldWriter.ONE_STEP;
    private int writerVersion = -1;
    private int reportedVersion = -1;

    SessionParameters(SqlSession session) {
        this.session = session;
    }

    /** As last reported. Any thread may ask. */
    String applicationName() {
        return reported.getOrDefault("application_name", "");
    }

    FieldWriter rowWriter() {
        if (writerVersion != session.settingsVersion()) {
            writerVersion = session.settingsVersion();
            boolean temporary = session.setting("tuplock.printtup").equals("temporary");
            rowWriter = temporary ? FieldWriter.TEMPORARY : FieldWriter.ONE_STEP;
        }
        return rowWriter;
    }

    FieldWriter copyWriter() {
        return FieldWriter.valueOf(session.setting("tuplock.copy_binary").toUpperCase(Locale.ROOT));
    }

    /** Reports what has changed, by whatever means. */
    void report(MessageWriter out) {
        if (reportedVersion == session.settingsVersion()) {
            return;
        }
        reportedVersion = session.settingsVersion();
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
