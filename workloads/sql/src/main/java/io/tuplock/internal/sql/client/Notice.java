package io.tuplock.internal.sql.client;

import java.util.Optional;

/** A message that does not end the statement. Its severity is {@code NOTICE} or {@code WARNING}. */
public record Notice(String severity, String sqlState, String message, Optional<String> detail) {
    public static Notice notice(String sqlState, String message) {
        return new Notice("NOTICE", sqlState, message, Optional.empty());
    }

    public static Notice warning(String sqlState, String message) {
        return new Notice("WARNING", sqlState, message, Optional.empty());
    }

    public Notice withDetail(String text) {
        return new Notice(severity, sqlState, message, Optional.of(text));
    }
}
