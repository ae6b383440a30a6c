package io.tuplock.internal.copy;

import io.tuplock.internal.sql.client.Errors;
import io.tuplock.internal.sql.type.ByteSink;
import io.tuplock.internal.sql.type.SqlType;
import io.tuplock.internal.wire.MessageWriter;
import io.tuplock.model.SqlState;
import io.tuplock.model.TuplockException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** A COPY statement's options, checked and with their defaults. */
record CopyOptions(Format format, char delimiter, String nullText, boolean header, char quote, char escape) {
    static final String BINARY_SIGNATURE = "PGCOPY\n\377\r\n\0";

    private static final Set<String> KNOWN =
            Set.of("format", "freeze", "delimiter", "null", "header", "quote", "escape");

    enum Format {
        TEXT,
        CSV,
        BINARY
    }

    static CopyOptions of(Map<String, String> given) {
        for (String name : given.keySet()) {
            if (!KNOWN.contains(name)) {
                throw unsupported("COPY option \"" + name + "\" is not supported");
            }
        }
        Format format = formatOf(given.getOrDefault("format", "text"));
        for (String name : List.of("delimiter", "null", "header", "quote", "escape")) {
            String shown = name.toUpperCase(Locale.ROOT);
            if (given.containsKey(name) && format == Format.BINARY) {
                throw new TuplockException("42601", "cannot specify " + shown + " in BINARY mode");
            }
            if (given.containsKey(name) && format == Format.TEXT && (name.equals("quote") || name.equals("escape"))) {
                throw unsupported("COPY " + shown + " requires CSV mode");
            }
        }
        boolean csv = format == Format.CSV;
        char quote = character(given, "quote", '"');
        return new CopyOptions(
                        format,
                        character(given, "delimiter", csv ? ',' : '\t'),
                        given.getOrDefault("null", csv ? "" : "\\N"),
                        headerOf(given.getOrDefault("header", "false")),
                        quote,
                        character(given, "escape", quote))
                .unambiguous();
    }

    private CopyOptions unambiguous() {
        boolean taken = format == Format.CSV
                ? delimiter == quote
                : String.valueOf(delimiter).matches("[\\\\.a-z0-9]");
        if (taken || delimiter == '\n' || delimiter == '\r') {
            throw new TuplockException(
                    Errors.INVALID_PARAMETER_VALUE, "COPY delimiter cannot be \"" + delimiter + "\"");
        }
        if (nullText.indexOf(delimiter) >= 0 || nullText.contains("\n") || nullText.contains("\r")) {
            throw new TuplockException(
                    Errors.INVALID_PARAMETER_VALUE,
                    "COPY null representation cannot hold the delimiter or a line break");
        }
        return this;
    }

    byte[] nullBytes() {
        return nullText.getBytes(StandardCharsets.UTF_8);
    }

    private static Format formatOf(String name) {
        for (Format format : Format.values()) {
            if (format.name().equalsIgnoreCase(name)) {
                return format;
            }
        }
        throw new TuplockException(Errors.INVALID_PARAMETER_VALUE, "COPY format \"" + name + "\" not recognized");
    }

    private static boolean headerOf(String value) {
        if (value.equalsIgnoreCase("match")) {
            throw unsupported("COPY HEADER MATCH is not supported");
        }
        return (Boolean) SqlType.BOOL.parse(value);
    }

    private static char character(Map<String, String> given, String name, char usual) {
        String value = given.getOrDefault(name, String.valueOf(usual));
        if (value.length() != 1 || value.charAt(0) >= 0x80) {
            throw unsupported("COPY " + name + " must be a single one-byte character");
        }
        return value.charAt(0);
    }

    private static TuplockException unsupported(String message) {
        return new TuplockException(SqlState.FEATURE_NOT_SUPPORTED, message);
    }

    /** Tells the client that the copy begins, with CopyInResponse or CopyOutResponse. */
    void announce(char type, int columns, MessageWriter out) {
        int code = format == Format.BINARY ? 1 : 0;
        ByteSink body = out.begin(type);
        body.putByte(code);
        body.putShort(columns);
        for (int i = 0; i < columns; i++) {
            body.putShort(code);
        }
        out.end();
    }
}
