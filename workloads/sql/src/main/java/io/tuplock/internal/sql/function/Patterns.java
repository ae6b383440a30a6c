package io.tuplock.internal.sql.function;

import static io.tuplock.internal.sql.function.SqlFunction.interruptible;
import static io.tuplock.internal.sql.type.SqlType.BOOL;
import static io.tuplock.internal.sql.type.SqlType.INT4;
import static io.tuplock.internal.sql.type.SqlType.TEXT;

import io.tuplock.internal.sql.client.Errors;
import io.tuplock.internal.sql.type.SqlType;
import io.tuplock.internal.sql.type.Texts;
import io.tuplock.model.SqlState;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** Searching in strings. A search can take the product of two lengths, so each heeds a cancel as it goes. */
public final class Patterns {
    private static final int STEPS_PER_CHECK = 1 << 14;

    /** The regular expressions that mean the same to PostgreSQL and to Java. */
    private static final Pattern PORTABLE = Pattern.compile(
            "(?:[^\\\\\\[({*+?]|\\\\[^\\p{Alnum}]|\\\\[dswDSWntr]"
                    + "|\\((?:\\?:|(?!\\?))|(?:[*+?]|\\{\\d{1,2}(?:,\\d{0,2})?})(?!\\+)|\\[\\^?+(?:[^\\[\\]\\\\&]|\\\\[^\\p{Alnum}]|\\\\[dsw])++])*+");

    /** Text that counts how often it is read. */
    private static final class Watched implements CharSequence {
        private final String text;
        private final Runnable checkInterrupts;
        private int steps;

        Watched(Object text, Runnable checkInterrupts) {
            this.text = (String) text;
            this.checkInterrupts = checkInterrupts;
        }

        @Override
        public char charAt(int index) {
            if (++steps % STEPS_PER_CHECK == 0) {
                checkInterrupts.run();
            }
            return text.charAt(index);
        }

        @Override
        public int length() {
            return text.length();
        }

        @Override
        public CharSequence subSequence(int start, int end) {
            return text.substring(start, end);
        }

        @Override
        public String toString() {
            return text;
        }
    }

    private Patterns() {}

    static void addTo(Functions functions) {
        // Padding counts in a match, so char(n) is not cast to text.
        for (List<SqlType> types : List.of(List.of(TEXT, TEXT), List.of(SqlType.BPCHAR, TEXT))) {
            functions.add(interruptible(
                    "~~", types, BOOL, (a, check) -> like(new Watched(a[0], check), (String) a[1])));
            functions.add(interruptible(
                    "~~*",
                    types,
                    BOOL,
                    (a, check) -> like(new Watched(TextFunctions.lower(a[0]), check), TextFunctions.lower(a[1]))));
            for (String symbol : List.of("~", "~*", "!~", "!~*")) {
                functions.add(interruptible(
                        symbol,
                        types,
                        BOOL,
                        (a, check) -> symbol.startsWith("!")
                                != matches(new Watched(a[0], check), (String) a[1], symbol.endsWith("*"))));
            }
        }
        functions.leaveOut("~~", SqlType.BYTEA, SqlType.BYTEA);
        for (String name : List.of("strpos", "position")) {
            functions.add(interruptible(name, List.of(TEXT, TEXT), INT4, (a, check) -> {
                Matcher found = literal(a[1]).matcher(new Watched(a[0], check));
                return found.find() ? ((String) a[0]).codePointCount(0, found.start()) + 1 : 0;
            }));
        }
        functions.add(interruptible("replace", List.of(TEXT, TEXT, TEXT), TEXT, (a, check) -> {
            List<String> parts = split(a[0], a[1], check);
            Texts.checkLength(((String) a[0]).length() + (parts.size() - 1L) * ((String) a[2]).length());
            return String.join((String) a[2], parts);
        }));
        functions.add(interruptible(
                "split_part",
                List.of(TEXT, TEXT, INT4),
                TEXT,
                (a, check) -> part(split(a[0], a[1], check), (Integer) a[2])));
        functions.add(interruptible("string_to_array", List.of(TEXT, TEXT), SqlType.TEXT_ARRAY, (a, check) -> {
                    if (a[0] == null || a[0].equals("")) {
                        return a[0] == null ? null : List.of();
                    }
                    return a[1] == null
                            ? ((String) a[0])
                                    .codePoints()
                                    .mapToObj(Character::toString)
                                    .toList()
                            : split(a[0], a[1], check);
                })
                .takingNulls());
        functions.leaveOut("string_to_array", TEXT, TEXT, TEXT);
    }

    private static Pattern literal(Object text) {
        // Without the group Java searches for a literal by a table that takes quadratic time to build.
        return Pattern.compile("(?:" + Pattern.quote((String) text) + ")");
    }

    private static List<String> split(Object text, Object separator, Runnable checkInterrupts) {
        return separator.equals("")
                ? List.of((String) text)
                : Arrays.asList(literal(separator).split(new Watched(text, checkInterrupts), -1));
    }

    private static String part(List<String> parts, int number) {
        if (number == 0) {
            throw Errors.error(Errors.INVALID_PARAMETER_VALUE, "field position must not be zero");
        }
        int index = number > 0 ? number - 1 : parts.size() + number;
        return index >= 0 && index < parts.size() ? parts.get(index) : "";
    }

    /** LIKE. After a mismatch only the latest {@code %} need take more, so there is no deeper backtracking. */
    public static boolean like(CharSequence text, String pattern) {
        int[] wanted = pattern.codePoints().toArray();
        int next = 0;
        int afterWildcard = -1;
        int retryAt = 0;
        for (int at = 0; at < text.length(); ) {
            int symbol = next < wanted.length ? wanted[next] : -1;
            int found = Character.codePointAt(text, at);
            if (symbol == '\\' && next + 1 == wanted.length) {
                throw Errors.error(Errors.INVALID_ESCAPE_SEQUENCE, "LIKE pattern must not end with escape character");
            }
            if (symbol == '%') {
                afterWildcard = ++next;
                retryAt = at;
            } else if (symbol == '_' || found == (symbol == '\\' ? wanted[next + 1] : symbol)) {
                next += symbol == '\\' ? 2 : 1;
                at += Character.charCount(found);
            } else if (afterWildcard < 0) {
                return false;
            } else {
                next = afterWildcard;
                retryAt += Character.charCount(Character.codePointAt(text, retryAt));
                at = retryAt;
            }
        }
        return Arrays.stream(wanted, next, wanted.length).allMatch(symbol -> symbol == '%');
    }

    public static boolean matches(CharSequence text, String expression, boolean ignoreCase) {
        int flags = Pattern.DOTALL | Pattern.UNICODE_CHARACTER_CLASS | (ignoreCase ? Pattern.CASE_INSENSITIVE : 0);
        try {
            if (PORTABLE.matcher(expression).matches()) {
                // To Java, a bare $ also matches before a last line break.
                String anchored = Pattern.compile("\\\\.|\\[[^]]*+]|\\$")
                        .matcher(expression)
                        .replaceAll(part -> part.group().equals("$") ? "\\\\z" : "$0");
                return Pattern.compile("(?:" + anchored + ")", flags)
                        .matcher(text)
                        .find();
            }
        } catch (PatternSyntaxException e) {
            throw Errors.error("2201B", "invalid regular expression: %s", e.getDescription());
        } catch (StackOverflowError e) {
            throw Errors.error(Errors.STATEMENT_TOO_COMPLEX, "regular expression is too complex");
        }
        throw Errors.error(SqlState.FEATURE_NOT_SUPPORTED, "regular expression \"%s\" is not supported", expression);
    }
}
