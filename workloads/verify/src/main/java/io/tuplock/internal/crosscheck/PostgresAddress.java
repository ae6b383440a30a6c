package io.tuplock.internal.crosscheck;

import io.tuplock.internal.io.BadInputException;
import java.net.URI;
import java.net.URISyntaxException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.postgresql.ds.PGSimpleDataSource;
import org.postgresql.jdbc.PreferQueryMode;

/** Where the user's PostgreSQL is, in either of libpq's forms. The host is never assumed. */
public final class PostgresAddress {
    private static final List<String> KEYS = List.of("host", "port", "user", "password", "dbname", "sslmode");
    private static final Pattern PAIR = Pattern.compile("\\s*(\\w+)\\s*=\\s*(?:'([^']*)'|(\\S+))\\s*");
    private static final String FORMS =
            "write it as postgresql://USER@HOST:PORT/DB or \"host=HOST port=PORT user=USER\"";

    private final Map<String, String> values;
    private final String host;
    private final int port;

    private PostgresAddress(Map<String, String> values) {
        values.keySet().stream().filter(key -> !KEYS.contains(key)).findAny().ifPresent(key -> {
            throw new BadInputException("the PostgreSQL address has \"" + key + "\"; it can have " + KEYS);
        });
        this.values = values;
        this.host = values.getOrDefault("host", "");
        if (!host.matches("[\\w.:\\[\\]-]+")) {
            throw new BadInputException("the PostgreSQL address needs one host, reached by TCP; " + FORMS);
        }
        String digits = values.getOrDefault("port", "5432");
        this.port = digits.matches("\\d{1,5}") ? Integer.parseInt(digits) : 0;
        if (port < 1 || port > 65_535) {
            throw new BadInputException("the PostgreSQL port must be from 1 to 65535, not " + digits);
        }
    }

    public static PostgresAddress parse(String text) {
        return new PostgresAddress(text.contains("://") ? fromUri(text.replaceFirst("^jdbc:", "")) : fromPairs(text));
    }

    private static Map<String, String> fromPairs(String text) {
        Map<String, String> values = new HashMap<>();
        Matcher pair = PAIR.matcher(text);
        for (int at = 0; at < text.length(); at = pair.end()) {
            if (!pair.region(at, text.length()).lookingAt()) {
                throw unreadable();
            }
            values.put(pair.group(1), pair.group(2) != null ? pair.group(2) : pair.group(3));
        }
        return values;
    }

    private static Map<String, String> fromUri(String text) {
        URI uri;
        try {
            uri = new URI(text);
        } catch (URISyntaxException e) {
            throw unreadable();
        }
        if (!text.matches("postgres(ql)?://.*") || uri.getHost() == null) {
            throw unreadable();
        }
        Map<String, String> values =
                fromPairs(uri.getQuery() == null ? "" : uri.getQuery().replace('&', ' '));
        values.put("host", uri.getHost());
        if (uri.getPort() >= 0) {
            values.put("port", Integer.toString(uri.getPort()));
        }
        if (uri.getPath().length() > 1) {
            values.put("dbname", uri.getPath().substring(1));
        }
        if (uri.getUserInfo() != null) {
            String[] login = uri.getUserInfo().split(":", 2);
            values.put("user", login[0]);
            if (login.length > 1) {
                values.put("password", login[1]);
            }
        }
        return values;
    }

    /** The text is not repeated, as it may hold a password. */
    private static BadInputException unreadable() {
        return new BadInputException("cannot read the PostgreSQL address; " + FORMS);
    }

    /** The database to connect to in order to make another. */
    String database() {
        return values.getOrDefault("dbname", "postgres");
    }

    Connection connect(String database) throws SQLException {
        PGSimpleDataSource source = new PGSimpleDataSource();
        source.setServerNames(new String[] {host});
        source.setPortNumbers(new int[] {port});
        source.setDatabaseName(database);
        source.setUser(values.getOrDefault("user", System.getProperty("user.name")));
        source.setPassword(values.getOrDefault("password", System.getenv("PGPASSWORD")));
        source.setSslMode(values.get("sslmode"));
        source.setApplicationName("tuplock crosscheck");
        source.setPreferQueryMode(PreferQueryMode.SIMPLE);
        source.setLoginTimeout(10);
        return source.getConnection();
    }

    @Override
    public String toString() {
        return host + ":" + port;
    }
}
