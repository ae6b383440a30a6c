package io.tuplock.internal.spec;

import io.tuplock.internal.io.BadInputException;
import java.util.Locale;
import java.util.Set;
import java.util.function.IntPredicate;

/** Cuts a spec into tokens, one at a time. */
final class SpecLexer {
    static final Set<String> KEYWORDS = Set.of("setup", "teardown", "session", "step", "permutation", "notices");

    enum Kind {
        WORD,
        QUOTED,
        NUMBER,
        SQL,
        SYMBOL,
        END
    }

    record Token(Kind kind, String text, int offset) {
        String describe() {
            return switch (kind) {
                case SQL -> "a block of SQL";
                case END -> "the end of the file";
                default -> '"' + text + '"';
            };
        }
    }

    private final SpecSource source;
    private final String text;
    private int at;

    SpecLexer(SpecSource source) {
        this.source = source;
        this.text = source.text();
    }

    Token next() {
        skipBlanksAndComments();
        int start = at;
        if (at == text.length()) {
            return new Token(Kind.END, "", start);
        }
        char first = text.charAt(at);
        if (first == '{') {
            return sql();
        } else if (first == '"') {
            return quoted();
        } else if (isWordStart(first)) {
            return new Token(Kind.WORD, take(SpecLexer::isWordPart), start);
        } else if (isDigit(first)) {
            return new Token(Kind.NUMBER, take(SpecLexer::isDigit), start);
        } else if ("(),*".indexOf(first) >= 0) {
            return new Token(Kind.SYMBOL, text.substring(start, ++at), start);
        }
        String shown = first < ' ' ? String.format(Locale.ROOT, "U+%04X", (int) first) : "\"" + first + '"';
        boolean nearBrace = first == '}' || text.startsWith("}", start - 1);
        throw error(start, "unexpected character " + shown + (nearBrace ? "; SQL ends at its first }" : ""));
    }

    BadInputException error(int offset, String cause) {
        return new BadInputException(source.place(offset) + ": " + cause);
    }

    static boolean isPlainName(String name) {
        return isWordStart(name.charAt(0))
                && name.chars().allMatch(SpecLexer::isWordPart)
                && !KEYWORDS.contains(name.toLowerCase(Locale.ROOT));
    }

    private void skipBlanksAndComments() {
        take(SpecLexer::isBlank);
        while (text.startsWith("#", at)) {
            take(c -> c != '\n');
            take(SpecLexer::isBlank);
        }
    }

    private Token sql() {
        int start = at++;
        int close = text.indexOf('}', start);
        if (close < 0) {
            throw error(start, "this { has no closing }");
        }
        take(SpecLexer::isPadding);
        int end = close;
        while (end > at && isPadding(text.charAt(end - 1))) {
            end--;
        }
        String sql = text.substring(at, end);
        at = close + 1;
        return new Token(Kind.SQL, sql, start);
    }

    /** Two quotes in a row stand for one. */
    private Token quoted() {
        int start = at;
        while (text.startsWith("\"", at)) {
            at++;
            take(c -> c != '"' && c != '\n');
            if (!text.startsWith("\"", at)) {
                throw error(start, "this quoted name does not end on its line");
            }
            at++;
        }
        if (at == start + 2) {
            throw error(start, "a name cannot be empty");
        }
        return new Token(Kind.QUOTED, text.substring(start + 1, at - 1).replace("\"\"", "\""), start);
    }

    private String take(IntPredicate wanted) {
        int start = at;
        while (at < text.length() && wanted.test(text.charAt(at))) {
            at++;
        }
        return text.substring(start, at);
    }

    private static boolean isPadding(int c) {
        return c == ' ' || c == '\t';
    }

    /** Includes the no-break space of text pasted from a web page. */
    private static boolean isBlank(int c) {
        return Character.isWhitespace(c) || Character.isSpaceChar(c);
    }

    private static boolean isDigit(int c) {
        return c >= '0' && c <= '9';
    }

    private static boolean isWordStart(int c) {
        return c == '_' || Character.isLetter(c) || (c > 0x7F && !isBlank(c));
    }

    private static boolean isWordPart(int c) {
        return isWordStart(c) || isDigit(c) || c == '$';
    }
}
