package io.tuplock.internal.sql.type;

import io.tuplock.model.TuplockException;

/** The errors that several types share, in PostgreSQL's words. */
final class TypeErrors {
    private TypeErrors() {}

    static TuplockException invalidSyntax(String type, String text) {
        return new TuplockException("22P02", "invalid input syntax for type " + type + ": \"" + text + "\"");
    }

    static TuplockException invalidBinary(String message) {
        return new TuplockException("22P03", message);
    }

    static TuplockException outOfRange(String message) {
        return new TuplockException("22003", message);
    }

    static TuplockException datetimeOverflow(String message) {
        return new TuplockException("22008", message);
    }

    static TuplockException invalidParameter(String message) {
        return new TuplockException("22023", message);
    }

    static TuplockException divisionByZero() {
        return new TuplockException("22012", "division by zero");
    }
}
