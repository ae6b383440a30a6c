package io.tuplock.internal.sql.client;

/** A message that does not end the statement. Its severity is {@code NOTICE} or {@code WARNING}. */
public record Notice(String severity, String sqlState, String message) {
    public static Notice notice(String sqlState, String message) {
        return new Notice("NOTICE", sqlState, message);
    }

    public static Notice warning(String sqlState, String message) {
        return new Notice("WARNING", sqlState, message);
    }
}
