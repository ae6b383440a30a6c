package io.tuplock.internal.copy;

import io.tuplock.internal.sql.client.CopyRequest;
import io.tuplock.internal.sql.client.Errors;
import io.tuplock.internal.sql.type.ByteSink;
import io.tuplock.internal.wire.MessageWriter;
import io.tuplock.model.SqlState;
import io.tuplock.model.TuplockException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A COPY statement's options, checked and with their defaults. The checks come in PostgreSQL's order. */
final class CopyOptions {
    static final String BINARY_SIGNATURE = "PGCOPY\n\377\r\n\0";

    enum Format {
        TEXT,
        CSV,
        BINARY
    }

    final Format format;
    final char delimiter;
    final char quote;
    final char escape;
    final String nullText;
    final byte[] nullBytes;
    final byte @Nullable [] defaultBytes;
    final boolean header;
    final boolean matchesHeader;
    final boolean[] forceQuote;
    final boolean[] forceNotNull;
    final boolean[] forceNull;
    final boolean skipsBadRows;
    final long rejectLimit;
    final boolean silent;
    final boolean verbose;

    /** @param reads whether it is COPY FROM */
    CopyOptions(CopyRequest request, boolean reads) {
        GivenOptions given = new GivenOptions(request, reads);
        format = Format.valueOf(given.text("format", "text").toUpperCase(Locale.ROOT));
        for (String name : List.of("delimiter", "null", "default")) {
            if (given.has(name) && format == Format.BINARY) {
                throw Errors.error(Errors.SYNTAX_ERROR, "cannot specify %s in BINARY mode", upper(name));
            }
        }
        delimiter = character(given, "delimiter", isCsv() ? ',' : '\t');
        nullText = given.text("null", isCsv() ? "" : "\\N");
        nullBytes = nullText.getBytes(StandardCharsets.UTF_8);
        String defaultText = given.text("default", "");
        defaultBytes = given.has("default") ? defaultText.getBytes(StandardCharsets.UTF_8) : null;
        if ((delimiter + nullText + defaultText).matches("(?s).*[\r\n].*")) {
            throw invalid("COPY delimiter, null and default cannot hold a newline or a carriage return");
        } else if (!isCsv() && String.valueOf(delimiter).matches("[\\\\.a-z0-9]")) {
            throw invalid("COPY delimiter cannot be \"" + delimiter + "\"");
        }
        matchesHeader = given.matchesHeader();
        header = matchesHeader || given.isOn("header");
        if (header && format == Format.BINARY) {
            throw unsupported("cannot specify HEADER in BINARY mode");
        }
        requireCsv(given, "quote");
        quote = character(given, "quote", '"');
        if (isCsv() && delimiter == quote) {
            throw invalid("COPY delimiter and quote must be different");
        }
        requireCsv(given, "escape");
        escape = character(given, "escape", quote);
        checkDirection(given, reads);
        checkMarkers(given, reads);

        skipsBadRows = given.is("on_error", "ignore");
        if (skipsBadRows && format == Format.BINARY) {
            throw Errors.error(Errors.SYNTAX_ERROR, "only ON_ERROR STOP is allowed in BINARY mode");
        } else if (given.has("reject_limit") && !skipsBadRows) {
            throw invalid("COPY REJECT_LIMIT requires ON_ERROR to be set to IGNORE");
        }
        rejectLimit = given.rejectLimit();
        silent = given.is("log_verbosity", "silent");
        verbose = given.is("log_verbosity", "verbose");
        forceQuote = given.columnsOf("force_quote");
        forceNotNull = given.columnsOf("force_not_null");
        forceNull = given.columnsOf("force_null");
    }

    boolean isCsv() {
        return format == Format.CSV;
    }

    /** Whether, inside quotes, the first of two bytes only says that the second is data. */
    boolean isEscape(int current, int following) {
        return current == escape && (following == quote || following == escape);
    }

    private void checkDirection(GivenOptions given, boolean reads) {
        requireCsv(given, "force_quote");
        if (reads && given.has("force_quote")) {
            throw unsupported("COPY FORCE_QUOTE cannot be used with COPY FROM");
        }
        for (String name : List.of("force_not_null", "force_null")) {
            requireCsv(given, name);
            if (!reads && given.has(name)) {
                throw invalid("COPY " + upper(name) + " cannot be used with COPY TO");
            }
        }
    }

    private void checkMarkers(GivenOptions given, boolean reads) {
        if (needsQuotes(nullText)) {
            throw invalid("COPY null representation cannot hold the delimiter or the quote");
        } else if (!reads && given.isOn("freeze")) {
            throw invalid("COPY FREEZE cannot be used with COPY TO");
        } else if (defaultBytes != null && !reads) {
            throw unsupported("COPY DEFAULT cannot be used with COPY TO");
        } else if (needsQuotes(given.text("default", "")) || Arrays.equals(defaultBytes, nullBytes)) {
            throw unsupported("COPY default representation cannot hold the delimiter or the quote, or be that of null");
        }
    }

    private boolean needsQuotes(String marker) {
        return marker.indexOf(delimiter) >= 0 || (isCsv() && marker.indexOf(quote) >= 0);
    }

    private void requireCsv(GivenOptions given, String name) {
        if (given.has(name) && !isCsv()) {
            throw unsupported("COPY " + upper(name) + " requires CSV mode");
        }
    }

    private static char character(GivenOptions given, String name, char usual) {
        String value = given.text(name, String.valueOf(usual));
        if (value.length() != 1 || value.charAt(0) >= 0x80) {
            throw unsupported("COPY " + name + " must be a single one-byte character");
        }
        return value.charAt(0);
    }

    private static String upper(String name) {
        return name.toUpperCase(Locale.ROOT);
    }

    static TuplockException unsupported(String message) {
        return new TuplockException(SqlState.FEATURE_NOT_SUPPORTED, message);
    }

    static TuplockException invalid(String message) {
        return new TuplockException(Errors.INVALID_PARAMETER_VALUE, message);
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
