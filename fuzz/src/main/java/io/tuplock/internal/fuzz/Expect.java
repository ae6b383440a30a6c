package io.tuplock.internal.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.tuplock.internal.io.BadInputException;
import io.tuplock.model.SqlState;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** What the targets demand. Each throws an {@link AssertionError}, which Jazzer reports with its input. */
final class Expect {
    private static final Pattern JAVA_SHOWING = Pattern.compile(
            "^(null)?$|\\b(java|io\\.tuplock)\\.\\w+\\.|\\wException\\b|For input string|Cannot invoke|for length");

    private Expect() {}

    /** A message must not be a Java exception's in disguise, unless it quotes the input. */
    static void clear(String message, byte[] input) {
        if (JAVA_SHOWING.matcher(message).find()
                && !JAVA_SHOWING.matcher("." + new String(input, ISO_8859_1)).find()) {
            throw new AssertionError("unclear message: " + message);
        }
    }

    static void clear(String sqlState, String message, byte[] input) {
        if (sqlState.equals(SqlState.INTERNAL_ERROR)) {
            throw new AssertionError("internal error: " + message);
        }
        clear(message, input);
    }

    /** What tuplock writes, it must read back. */
    static <T> void readBack(T written, Supplier<T> read) {
        try {
            T again = read.get();
            if (!again.equals(written)) {
                throw new AssertionError(written + " came back as " + again);
            }
        } catch (BadInputException refusal) {
            throw new AssertionError(written + " was not read back", refusal);
        }
    }
}
