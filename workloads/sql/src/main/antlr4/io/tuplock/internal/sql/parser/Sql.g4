// The SQL that tuplock runs. Text is cut into statements before it gets here, and Unsupported decides whether what this
// grammar rejects is a syntax error or a part of PostgreSQL that is left out.
grammar Sql;

options { caseInsensitive = true; }

// Keywords must come before Tokens: of two rules that match the same text, the earlier wins.
import Queries, Definitions, Objects, Utilities, Expressions, Keywords, Tokens;

@lexer::members {
    /** Moves past the closer, counting openers if there are any. Without it, the token becomes UNTERMINATED. */
    private boolean skipPast(String closer, String opener) {
        for (int depth = 1; depth > 0; ) {
            if (_input.LA(1) == EOF) {
                setType(UNTERMINATED);
                return false;
            } else if (accept(closer)) {
                depth--;
            } else if (opener != null && accept(opener)) {
                depth++;
            } else {
                _input.consume();
            }
        }
        return true;
    }

    private boolean accept(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (_input.LA(i + 1) != text.charAt(i)) {
                return false;
            }
        }
        _input.seek(_input.index() + text.length());
        return true;
    }
}

single : statement (SEMICOLON | EOF) ;

statement : query | explain | definition | objectDefinition | anonymousBlock | procedureCall | utility | transaction ;
