package io.tuplock.internal.pgbench.script;

import io.tuplock.internal.pgbench.script.SqlTemplate.Reference;
import java.util.regex.Pattern;

/** Where a parameter means the same as a whole number that {@code -M simple} pastes into the text. */
public enum Pasting {
    /** For every number. */
    SAME,
    /** Unless it is negative: its sign would join the operator before it, or apply after the cast behind it. */
    SAME_WITHOUT_SIGN,
    DIFFERS;

    private static final Pattern QUERY = pattern("[(\\s]*+(select|insert|update|delete|merge|with|values)\\b");

    /** These find one expression in another by comparing them, and a parameter equals no constant. */
    private static final Pattern MATCHES_EXPRESSIONS =
            pattern("\\b(group\\s+by|distinct)\\b|\\bconflict\\s*\\((?!\\s*[\\w\\s,\"]*\\)\\s*do\\b)");

    /** What an operand may follow. Not a comment, nor a word that the number would become part of. */
    private static final Pattern BEFORE_AN_OPERAND = pattern("([-+*/%^=<>&|#~(,\\[]\\s*(?<!\\*/\\s{0,80})"
            + "|\\b(select|where|and|or|not|between|case|when|then|else|limit|offset|returning)\\s+)$");

    /** A number after these is a column's position, an exponent or part of a type. */
    private static final Pattern BEFORE_A_CONSTANT = pattern("(\\border\\s+by\\b.*|[\\d.]e[-+]"
            + "|\\b(char|character|varchar|bpchar|varying|numeric|decimal|dec|float|bit|interval|second|time\\w*)"
            + "\\s*\\([^()]*)$");

    private static final Pattern BEFORE_A_SIGN = pattern("(-|[~!@#%^&|`?][-+*/<>=]*)$");
    private static final Pattern GLUED = Pattern.compile("[\\w.:$'\"[^\\x00-\\x7F]](?<!:(?=:))");
    private static final Pattern CAST = pattern("\\s*(::|/\\*|--)");

    /** Beyond it, looking back from each variable would cost more than parsing the statement each time. */
    private static final int LONGEST = 10_000;

    public static Pasting at(Reference reference, SqlTemplate sql) {
        String source = sql.source();
        if (sql.compound()
                || source.length() > LONGEST
                || !QUERY.matcher(source).lookingAt()
                || MATCHES_EXPRESSIONS.matcher(source).find()) {
            return DIFFERS;
        }
        String before = source.substring(0, reference.start());
        String after = source.substring(reference.end());
        if (!BEFORE_AN_OPERAND.matcher(before).find()
                || GLUED.matcher(after).lookingAt()
                || (BEFORE_A_CONSTANT.matcher(before).find() && !before.matches("(?is).*\\b(limit|offset)\\s+"))) {
            return DIFFERS;
        }
        return BEFORE_A_SIGN.matcher(before).find() || CAST.matcher(after).lookingAt() ? SAME_WITHOUT_SIGN : SAME;
    }

    /** At the edges of a type, a literal's type depends on a sign before it. */
    public boolean isSameFor(long number) {
        return this != DIFFERS
                && (number >= 0 || this == SAME)
                && number != Long.MIN_VALUE
                && Math.abs(number) != 1L << 31;
    }

    private static Pattern pattern(String regex) {
        return Pattern.compile(regex, Pattern.CASE_INSENSITIVE | Pattern.DOTALL);
    }
}
