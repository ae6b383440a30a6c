package io.tuplock.internal.sql.type;

import io.tuplock.internal.sql.names.PostgresNames;
import io.tuplock.model.SqlState;
import io.tuplock.model.TuplockException;

/** The limit on strings and arrays, and the quoting of names and constants. */
public final class Texts {
    /** Without TOAST no column can hold more than a page, so this only keeps a slip from filling the memory. */
    private static final int MAX_LENGTH = 16 * 1024 * 1024;

    private static final int MAX_ELEMENTS = 4 * 1024 * 1024;

    private Texts() {}

    public static void checkLength(long length) {
        if (length > MAX_LENGTH) {
            throw new TuplockException(
                    SqlState.PROGRAM_LIMIT_EXCEEDED, "a string can have at most " + MAX_LENGTH + " characters");
        }
    }

    public static void checkElements(long count) {
        if (count > MAX_ELEMENTS) {
            throw new TuplockException(
                    SqlState.PROGRAM_LIMIT_EXCEEDED, "an array can have at most " + MAX_ELEMENTS + " elements");
        }
    }

    /** Mirrors quote_identifier. */
    public static String identifier(String name) {
        return name.matches("[a-z_][a-z_0-9]*") && !PostgresNames.KEYWORDS.contains(name)
                ? name
                : '"' + name.replace("\"", "\"\"") + '"';
    }

    /** Mirrors quote_literal. */
    public static String literal(String text) {
        return (text.contains("\\") ? "E'" : "'") + text.replace("\\", "\\\\").replace("'", "''") + "'";
    }
}
