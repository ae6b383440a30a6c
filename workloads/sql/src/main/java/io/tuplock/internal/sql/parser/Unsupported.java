package io.tuplock.internal.sql.parser;

import io.tuplock.internal.error.ErrorFields;
import io.tuplock.internal.sql.client.Errors;
import io.tuplock.model.TuplockException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.antlr.v4.runtime.Token;

/** Decides why the grammar rejected a statement: it uses a part of PostgreSQL that is left out, or it is wrong. */
final class Unsupported {
    private static final Set<String> STATEMENTS = words("close cluster comment declare discard fetch"
            + " grant import listen load move notify reassign refresh reindex revoke security unlisten");

    /** What may follow CREATE, ALTER or DROP. */
    private static final Set<String> OBJECTS = words(
            "access aggregate cast collation constraint conversion database"
                    + " default domain event extension foreign function global group index language large local materialized"
                    + " operator or owned policy procedural procedure publication recursive role routine rule schema sequence server"
                    + " statistics subscription system tablespace temp temporary text transform trigger trusted type user view");

    /** Words that only lead up to the kind of object. */
    private static final Set<String> QUALIFIERS =
            words("or replace constraint event foreign global local materialized recursive temp temporary trusted");

    private static final Set<String> ALTERATIONS =
            words("add alter cluster disable drop enable force inherit no not of owner rename replica reset set");

    /** Functions whose arguments have a syntax of their own. */
    private static final Pattern SPECIAL_CALL =
            Pattern.compile("extract|overlay|position|substring|treat|trim|json\\w*|xml\\w+");

    private final List<Token> tokens;
    private final int stop;

    private Unsupported(List<Token> tokens, int stop) {
        this.tokens = tokens;
        this.stop = stop;
    }

    /** Makes the error for a statement that cannot go on with the token at {@code stop}. */
    static TuplockException explain(List<Token> tokens, int stop) {
        Unsupported rejected = new Unsupported(tokens, stop);
        return rejected.badToken()
                .or(rejected::statementKind)
                .or(() -> rejected.subscriptsTarget()
                        ? rejected.refuse(stop, "assignment to an element of an array or of jsonb")
                        : Optional.empty())
                .or(() -> rejected.marked(Marker.COMMON))
                .or(rejected::parenthesis)
                .or(rejected::clause)
                .or(() -> rejected.marked(Marker.RARE))
                .orElseGet(rejected::presumedMistake);
    }

    private TuplockException presumedMistake() {
        return ErrorFields.withHint(
                syntaxError(tokens.get(stop)),
                "If PostgreSQL accepts this, it is a form that tuplock does not support.");
    }

    static TuplockException syntaxError(Token token) {
        return token.getType() == Token.EOF
                ? Errors.at(Words.position(token), Errors.SYNTAX_ERROR, "syntax error at end of input")
                : near(token, "syntax error");
    }

    static TuplockException near(Token token, String problem) {
        return Errors.at(Words.position(token), Errors.SYNTAX_ERROR, "%s at or near \"%s\"", problem, token.getText());
    }

    private Optional<TuplockException> badToken() {
        Token token = tokens.get(stop);
        return switch (token.getType()) {
            case SqlLexer.NUMBER_WITH_JUNK -> Optional.of(near(token, "trailing junk after numeric literal"));
            case SqlLexer.BIT_STRING -> refuse(stop, "a bit string");
            case SqlLexer.NATIONAL_STRING -> refuse(stop, "a national character string");
            case SqlLexer.UNICODE_ESCAPES -> refuse(stop, "U& with Unicode escapes");
            case SqlLexer.UNTERMINATED ->
                Optional.of(near(
                        token,
                        switch (token.getText().charAt(0)) {
                            case '"' -> "unterminated quoted identifier";
                            case '/' -> "unterminated /* comment";
                            case '$' -> "unterminated dollar-quoted string";
                            default -> "unterminated quoted string";
                        }));
            default -> Optional.empty();
        };
    }

    private Optional<TuplockException> statementKind() {
        String verb = word(0);
        if (STATEMENTS.contains(verb)) {
            return refuse(0, upper(0, 0));
        }
        if (verb.equals("alter") && word(1).equals("sequence") && stop > 2) {
            return refuse(0, "this form of ALTER SEQUENCE");
        }
        boolean atKind = stop == 1 || (stop == 3 && word(2).equals("replace"));
        if (atKind && Set.of("create", "alter", "drop").contains(verb) && OBJECTS.contains(word(1))) {
            int last = 1;
            while (QUALIFIERS.contains(word(last)) && last < 4) {
                last++;
            }
            return refuse(0, upper(0, last));
        }

        return Optional.empty();
    }

    private Optional<TuplockException> marked(List<Marker> markers) {
        for (Marker marker : markers) {
            int length = marker.words().size();
            for (int start = stop; start >= Math.max(0, stop - length); start--) {
                int first = start;
                if (marker.appliesTo(word(0))
                        && IntStream.range(0, length).allMatch(i -> marker.matches(i, word(first + i)))) {
                    return refuse(word(first).equals(")") ? first + 1 : first, marker.feature());
                }
            }
        }
        return Optional.empty();
    }

    /** Judges by the parenthesis that is open at the stop, or that the grammar could not take. */
    private Optional<TuplockException> parenthesis() {
        int open = openParenthesis(stop);
        if (open > 0 && SPECIAL_CALL.matcher(word(open - 1)).matches()) {
            return refuse(open - 1, upper(open - 1, open - 1) + " with keywords");
        }
        if (open > 2 && stop >= open && word(open + 2).matches("[a-z\"].*") && followsFunctionInFrom(open)) {
            return refuse(open, "a list of column definitions");
        }
        return Optional.empty();
    }

    /** Whether a parenthesis comes right after the alias of a function in FROM. */
    private boolean followsFunctionInFrom(int open) {
        int close = open - (word(open - 2).equals("as") ? 3 : 2);
        int name = word(close).equals(")") ? openParenthesis(close) - 1 : -1;
        return Set.of("from", "join", "lateral", "using", ",", ".").contains(word(name - 1));
    }

    /** Whether the stop is a subscript of a column that SET or INSERT names. */
    private boolean subscriptsTarget() {
        boolean inInsert = word(openParenthesis(stop) - 2).equals("into");
        return word(stop).equals("[")
                && word(stop - 1).matches("[a-z_\"].*")
                && Set.of("set", ",", "(").contains(word(stop - 2))
                && (inInsert || IntStream.range(1, stop).anyMatch(i -> word(i).equals("set")));
    }

    /** The innermost parenthesis that is open before a token, or -1. */
    private int openParenthesis(int before) {
        int depth = 0;
        for (int i = before - 1; i >= 0; i--) {
            depth += word(i).equals(")") ? 1 : word(i).equals("(") ? -1 : 0;
            if (depth < 0) {
                return i;
            }
        }
        return -1;
    }

    private Optional<TuplockException> clause() {
        String word = word(stop);
        int open = word(stop - 1).equals(")") ? openParenthesis(stop - 1) : -1;
        if (open > 2 && word(open - 1).equals("as") && word(open - 2).equals("always")) {
            return refuse(open - 3, "a virtual generated column");
        }
        if (word.equals("into") && word(0).equals("select")) {
            return refuse(stop, "SELECT INTO");
        }
        if (word.equals("order") && word(stop + 1).equals("by") && openParenthesis(stop) >= 0) {
            return refuse(stop, "ORDER BY in an aggregate");
        }
        if (word.equals("(") && within("partition", "of")) {
            return refuse(stop, "a list of constraints in PARTITION OF");
        }
        if (word.endsWith("_ops")) {
            return refuse(stop, "an operator class");
        }
        if (word.equals("(") && (word(0).equals("analyze") || word(0).equals("vacuum"))) {
            return refuse(stop, "ANALYZE of chosen columns");
        }
        for (int i = stop; word(0).equals("alter") && i >= Math.max(3, stop - 3); i--) {
            if (ALTERATIONS.contains(word(i)) && stop < tokens.size() - 1) {
                boolean column = Set.of("add", "alter", "drop").contains(word(i));
                return refuse(i, "ALTER TABLE " + (column ? upper(i, i) + " COLUMN" : upper(i, i + 1)));
            }
        }
        return Optional.empty();
    }

    private boolean within(String verb, String keyword) {
        return IntStream.range(0, stop).anyMatch(i -> word(i).equals(verb))
                && IntStream.range(0, stop - 1).anyMatch(i -> word(i).equals(keyword));
    }

    private String word(int index) {
        return index >= 0 && index < tokens.size() ? tokens.get(index).getText().toLowerCase(Locale.ROOT) : "";
    }

    private String upper(int first, int last) {
        return IntStream.rangeClosed(first, Math.min(last, tokens.size() - 2))
                .mapToObj(this::word)
                .collect(Collectors.joining(" "))
                .toUpperCase(Locale.ROOT);
    }

    private Optional<TuplockException> refuse(int index, String feature) {
        return Optional.of(Errors.unsupported(Words.position(tokens.get(index)), feature));
    }

    private static Set<String> words(String list) {
        return Set.of(list.split(" "));
    }
}
