package io.tuplock.internal.sql.parser;

import io.tuplock.internal.sql.client.Errors;
import io.tuplock.model.TuplockException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.antlr.v4.runtime.Token;

/** A place in the tokens of a routine's body. Runs of them are SQL, and go to the grammar. */
final class BodyTokens {
    private final List<Token> tokens;
    private int at;

    BodyTokens(String source) {
        tokens = SqlText.tokens(source);
    }

    /** An unquoted token in lower case; a quoted name as it is written, so that it is never a keyword. */
    static String word(Token token) {
        return token.getType() == Token.EOF ? "" : token.getText().toLowerCase(Locale.ROOT);
    }

    Token peek(int ahead) {
        return tokens.get(Math.min(at + ahead, tokens.size() - 1));
    }

    String word(int ahead) {
        return word(peek(ahead));
    }

    Token next() {
        Token token = peek(0);
        if (token.getType() == Token.EOF) {
            throw mistake();
        }
        at++;
        return token;
    }

    boolean isAt(String... words) {
        return List.of(words).contains(word(0));
    }

    /** Moves past the next token if it is any of these. */
    boolean accept(String... words) {
        boolean found = isAt(words);
        at += found ? 1 : 0;
        return found;
    }

    /** Moves past these, one after another. */
    void expect(String... words) {
        for (String word : words) {
            if (!accept(word)) {
                throw mistake();
            }
        }
    }

    /** Reads a name, which may be one of SQL's keywords, or a parameter's number. */
    String name() {
        Token token = peek(0);
        boolean bare = word(token).matches("[a-z_$\\P{ASCII}][\\w$\\P{ASCII}]*") && token.getType() != SqlLexer.STRING;
        if (!bare && token.getType() != SqlLexer.QUOTED_IDENTIFIER) {
            throw mistake();
        }
        return Words.text(next());
    }

    String string() {
        if (peek(0).getType() != SqlLexer.STRING) {
            throw mistake();
        }
        return Words.string(next());
    }

    /** Reads up to a semicolon, or to any of these words outside parentheses, brackets and CASE. It may not be empty. */
    List<Token> until(String... ends) {
        int first = at;
        for (int depth = 0; !isAt(";") && !(depth == 0 && isAt(ends)); next()) {
            depth += isAt("(", "[", "case") ? 1 : isAt(")", "]", "end") && depth > 0 ? -1 : 0;
        }
        if (at == first) {
            throw Unsupported.near(peek(0), "missing expression");
        }
        return new ArrayList<>(tokens.subList(first, at));
    }

    /** Some tokens with more SQL around them. */
    static List<Token> between(String before, List<Token> inside, String after) {
        List<Token> all = SqlText.tokens(before);
        all.remove(all.size() - 1);
        all.addAll(inside);
        all.addAll(SqlText.tokens(after));
        return all;
    }

    TuplockException mistake() {
        return Unsupported.syntaxError(peek(0));
    }

    TuplockException unsupported(String feature) {
        return Errors.unsupported(Words.position(peek(0)), feature);
    }
}
