package io.tuplock.internal.servers;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tuplock.internal.io.BadInputException;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A connection string or URI of libpq's, with its passwords held apart, so that its text may be shown and saved. */
public final class Conninfo {
    private static final Pattern URI = Pattern.compile("(?s)(postgres(?:ql)?://)(?:([^/]*)@)?([^?]*)(?:\\?(.*))?");
    private static final Pattern PAIR =
            Pattern.compile("(?s)\\G\\s*(\\w+)\\s*=\\s*('(?:[^'\\\\]|\\\\.)*+'|(?:[^\\s'\\\\]|\\\\.)*+)\\s*");
    private static final Pattern IN_A_MESSAGE =
            Pattern.compile("(?is)(password\\s*=\\s*).*|(postgres(?:ql)?://[^:/\\s]*:).*(?=@)");
    private static final String PASSWORD = "password";

    /** Of a URI, all that comes before its parameters; otherwise empty. */
    private final String address;

    private final Map<String, String> parameters;
    private final @Nullable String password;

    private Conninfo(String address, Map<String, String> parameters, @Nullable String password) {
        this.address = address;
        this.parameters = parameters;
        this.password = password;
    }

    /** No complaint quotes the text, in which anything may be part of a password. */
    public static Conninfo parse(String text) {
        Matcher uri = URI.matcher(text.strip());
        Map<String, String> parameters = new LinkedHashMap<>();
        String address = uri.matches() ? readUri(uri, parameters) : readPairs(text, parameters);
        String password = parameters.remove(PASSWORD);
        if (parameters.keySet().stream()
                .anyMatch(key -> key.toLowerCase(Locale.ROOT).matches(".*(password|secret|_key).*"))) {
            throw new BadInputException("the one secret that it takes is password=; put any other in a service file");
        }
        if (parameters.getOrDefault("dbname", "").matches("(?s).*(://|=).*")) {
            throw new BadInputException("give the connection itself, and not as the value of dbname");
        }
        return new Conninfo(address, parameters, password);
    }

    static Conninfo of(String host, int port) {
        return new Conninfo("", Map.of(), null)
                .with("host", host)
                .with("port", String.valueOf(port))
                .with("user", "postgres")
                .with("dbname", "postgres");
    }

    /** A message without what may be a password in it. */
    public static String scrubbed(String message) {
        return IN_A_MESSAGE.matcher(message).replaceAll("$1$2...");
    }

    private static String readUri(Matcher uri, Map<String, String> parameters) {
        String[] user = Objects.requireNonNullElse(uri.group(2), "").split(":", 2);
        if (uri.group(3).contains("@") || (uri.group(2) != null && uri.group(2).matches(".*\\?.*=.*"))) {
            throw new BadInputException("in a URI, write a password's or a parameter's / as %2F, and @ as %40");
        }
        if (user.length == 2) {
            parameters.put(PASSWORD, decoded(user[1]));
        }
        for (String pair : Objects.requireNonNullElse(uri.group(4), "").split("&", -1)) {
            String[] sides = pair.split("=", 2);
            if (sides.length == 2) {
                parameters.put(decoded(sides[0]), decoded(sides[1]));
            } else if (!pair.isEmpty()) {
                throw new BadInputException("each parameter of a URI must be NAME=VALUE");
            }
        }
        return uri.group(1) + (user[0].isEmpty() ? "" : user[0] + "@") + uri.group(3);
    }

    private static String decoded(String text) {
        try {
            return URLDecoder.decode(text.replace("+", "%2B"), UTF_8);
        } catch (IllegalArgumentException e) {
            throw new BadInputException("in a URI, write % as %25");
        }
    }

    private static String readPairs(String text, Map<String, String> parameters) {
        Matcher pair = PAIR.matcher(text);
        int end = 0;
        while (pair.find()) {
            parameters.put(pair.group(1), pair.group(2).replaceAll("(?s)^'|'$(?<=[^\\\\]'|\\\\\\\\')|\\\\(.)", "$1"));
            end = pair.end();
        }
        if (end == 0 || end < text.length()) {
            throw new BadInputException(
                    "it must be a connection string, such as 'host=localhost user=me', or a postgresql:// URI");
        }
        return "";
    }

    /** In both of libpq's forms, a parameter overrides what the address says. */
    Conninfo with(String key, String value) {
        Map<String, String> more = new LinkedHashMap<>(parameters);
        more.put(key, value);
        return new Conninfo(address, more, password);
    }

    /** With these settings for its sessions, after any that it has. */
    Conninfo setting(Map<String, String> settings) {
        StringBuilder options = new StringBuilder(parameters.getOrDefault("options", ""));
        settings.forEach(
                (name, value) -> options.append(" -c ").append((name + "=" + value).replaceAll("[\\\\\\s]", "\\\\$0")));
        return settings.isEmpty() ? this : with("options", options.toString().strip());
    }

    /** A program's arguments are shown to every user of the machine, and its environment is not. */
    Map<String, String> environment() {
        return password == null ? Map.of() : Map.of("PGPASSWORD", password);
    }

    /** As libpq reads it, without the password. */
    @Override
    public String toString() {
        StringJoiner text = address.isEmpty()
                ? new StringJoiner(" ")
                : new StringJoiner("&", address + "?", "").setEmptyValue(address);
        parameters.forEach((key, value) ->
                text.add(address.isEmpty() ? key + "=" + quoted(value) : encoded(key) + "=" + encoded(value)));
        return address.isEmpty() && parameters.isEmpty() ? "application_name=" : text.toString();
    }

    private static String quoted(String value) {
        return value.matches("[^\\s'\\\\]+") ? value : "'" + value.replaceAll("['\\\\]", "\\\\$0") + "'";
    }

    private static String encoded(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20");
    }
}
