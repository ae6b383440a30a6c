package io.tuplock.internal.sql.parser;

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
    private static final Set<String> STATEMENTS = words("call close cluster comment declare discard do explain fetch"
            + " grant import listen load merge move notify reassign refresh reindex revoke security unlisten");

    /** What may follow CREATE, ALTER or DROP. */
    private static final Set<String> OBJECTS = words(
            "access aggregate cast collation constraint conversion database"
                    + " default domain event extension foreign function global group index language large local materialized"
                    + " operator or owned policy procedure publication recursive role routine rule schema sequence server"
                    + " statistics subscription system tablespace temp temporary text transform trigger trusted type user view");

    /** Words that only lead up to the kind of object. */
    private static final Set<String> QUALIFIERS =
            words("or replace constraint event foreign global local materialized recursive temp temporary trusted");

    private static final Set<String> ALTERATIONS =
            words("add alter cluster disable drop enable force inherit no not of owner rename replica reset set");

    private static final Set<String> JOINS = words("join inner left right full cross natural");

    /** Runs of tokens that mark a feature. The grammar stops at a token of the run, or just after it. */
    private static final List<Marker> MARKERS = markers("""
            union: UNION | intersect: INTERSECT | except: EXCEPT | lateral: LATERAL | tablesample: TABLESAMPLE
            window: WINDOW | ) over: a window function | within group: WITHIN GROUP | with ordinality: WITH ORDINALITY
            with recursive: WITH RECURSIVE | distinct on: DISTINCT ON | with ties: FETCH WITH TIES | current of: a cursor
            grouping sets: GROUPING SETS | similar to: SIMILAR TO | between symmetric: BETWEEN SYMMETRIC
            at time zone: AT TIME ZONE | overlaps: OVERLAPS | escape: LIKE with ESCAPE | collate: COLLATE
            variadic: VARIADIC | = >: a named argument | [: an array subscript | like any: LIKE ANY | like all: LIKE ALL
            extract ( * from: EXTRACT | position ( * in: POSITION | substring ( * from: SUBSTRING with FROM
            trim ( both: TRIM with BOTH | trim ( leading: TRIM with LEADING | trim ( trailing: TRIM with TRAILING
            concurrently: CONCURRENTLY | inherits: inheritance | ( like: CREATE TABLE LIKE | tablespace: TABLESPACE
            always as (: a generated column | identity (: a sequence option | exclude: an exclusion constraint
            nulls not: NULLS NOT DISTINCT | nulls distinct: NULLS DISTINCT | match full: MATCH FULL
            deferrable: a deferrable unique constraint | initially: a deferrable unique constraint
            using index: USING INDEX | with no data: WITH NO DATA | overriding: OVERRIDING | on commit: ON COMMIT
            prepare transaction: two-phase commit | commit prepared: two-phase commit
            rollback prepared: two-phase commit | transaction snapshot: SET TRANSACTION SNAPSHOT | set role: SET ROLE
            session authorization: SET SESSION AUTHORIZATION | set constraints: SET CONSTRAINTS by name
            show all: SHOW ALL | from program: COPY with a program | to program: COPY with a program
            stdin where: COPY with WHERE | returning with: RETURNING WITH | = ( select: assignment from a subquery
            """);

    private record Marker(List<String> words, String feature) {}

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
                .or(rejected::marked)
                .or(rejected::clause)
                .orElseGet(() -> syntaxError(tokens.get(stop)));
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
        if (stop == 1 && Set.of("create", "alter", "drop").contains(verb) && OBJECTS.contains(word(1))) {
            int last = 1;
            while (QUALIFIERS.contains(word(last)) && last < 4) {
                last++;
            }
            return refuse(0, upper(0, last));
        }
        if (verb.equals("(") && (word(1).equals("select") || word(1).equals("("))) {
            return refuse(0, "a query in parentheses");
        }
        return Optional.empty();
    }

    private Optional<TuplockException> marked() {
        for (Marker marker : MARKERS) {
            int length = marker.words.size();
            for (int start = stop; start >= Math.max(0, stop - length); start--) {
                int first = start;
                if (IntStream.range(0, length).allMatch(i -> matches(first + i, marker.words.get(i)))) {
                    return refuse(word(first).equals(")") ? first + 1 : first, marker.feature);
                }
            }
        }
        return Optional.empty();
    }

    private Optional<TuplockException> clause() {
        String word = word(stop);
        if (JOINS.contains(word)) {
            return refuse(stop, word(stop + 1).equals("(") && !word.equals("join") ? "function " + word : "JOIN");
        }
        if ((word.equals("from") && within("update", "set")) || (word.equals("using") && within("delete", "from"))) {
            return refuse(stop, word.equals("from") ? "JOIN (UPDATE with FROM)" : "JOIN (DELETE with USING)");
        }
        if (word.equals("into") && word(0).equals("select")) {
            return refuse(stop, "SELECT INTO");
        }
        if (word.equals("order") && word(stop + 1).equals("by") && insideParentheses()) {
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

    private boolean insideParentheses() {
        return IntStream.range(0, stop)
                        .map(i -> word(i).equals("(") ? 1 : word(i).equals(")") ? -1 : 0)
                        .sum()
                > 0;
    }

    private boolean matches(int index, String word) {
        return word.equals("*") || word(index).equals(word);
    }

    private String word(int index) {
        return index < tokens.size() ? tokens.get(index).getText().toLowerCase(Locale.ROOT) : "";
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

    private static List<Marker> markers(String table) {
        return Pattern.compile(" \\| |\n")
                .splitAsStream(table)
                .map(entry -> entry.split(": ", 2))
                .map(parts -> new Marker(List.of(parts[0].split(" ")), parts[1]))
                .toList();
    }
}
