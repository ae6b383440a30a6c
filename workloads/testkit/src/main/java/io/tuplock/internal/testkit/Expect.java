package io.tuplock.internal.testkit;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.tuplock.internal.io.BadInputException;
import io.tuplock.internal.io.TextFiles;
import io.tuplock.model.SqlState;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** What the fuzz tests demand. Each throws an {@link AssertionError}, which Jazzer reports with its input. */
public final class Expect {
    private static final Pattern JAVA_SHOWING = Pattern.compile(
            "^(null)?$|\\b(java|io\\.tuplock)\\.\\w+\\.|\\wException\\b|For input string|Cannot invoke|for length");

    /** The name that messages give the input. */
    public static final String FILE = "input";

    private Expect() {}

    /** The input, as a file's text, must be taken or else refused in words for users. */
    public static void takenOrRefused(byte[] input, Consumer<String> reader) {
        try {
            reader.accept(TextFiles.decode(FILE, input));
        } catch (BadInputException refusal) {
            clear(String.valueOf(refusal.getMessage()), input);
        }
    }

    /** A message must not be a Java exception's in disguise, unless it quotes the input. */
    public static void clear(String message, byte[] input) {
        if (JAVA_SHOWING.matcher(message).find()
                && !JAVA_SHOWING.matcher("." + new String(input, ISO_8859_1)).find()) {
            throw new AssertionError("unclear message: " + message);
        }
    }

    public static void clear(String sqlState, String message, byte[] input) {
        if (sqlState.equals(SqlState.INTERNAL_ERROR)) {
            throw new AssertionError("internal error: " + message);
        }
        clear(message, input);
    }

    /** What tuplock writes, it must read back. */
    public static <T> void readBack(T written, Supplier<T> read) {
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
