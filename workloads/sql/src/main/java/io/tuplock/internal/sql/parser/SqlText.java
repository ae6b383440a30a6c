package io.tuplock.internal.sql.parser;

import io.tuplock.internal.error.ErrorFields;
import io.tuplock.internal.sql.ast.Expression;
import io.tuplock.internal.sql.ast.Expressions;
import io.tuplock.internal.sql.ast.Stmt;
import io.tuplock.internal.sql.ast.TypeName;
import io.tuplock.internal.sql.ast.Utility;
import io.tuplock.internal.sql.client.Errors;
import io.tuplock.model.SqlState;
import io.tuplock.model.TuplockException;
import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.BailErrorStrategy;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.ListTokenSource;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.atn.PredictionMode;
import org.antlr.v4.runtime.misc.ParseCancellationException;
import org.jspecify.annotations.Nullable;

/** Cuts a text into statements and parses each, like raw_parser. */
public final class SqlText {
    /** How deep expressions and subqueries may nest. Every later pass recurses, and relies on it. */
    public static final int MAX_DEPTH = 100;

    /** The grammar passes through at most this many rules for one level of nesting. */
    private static final int RULES_PER_LEVEL = 7;

    /** Bounds the memory that one text's trees take. All its statements are parsed before the first runs. */
    public static final int MAX_TOKENS = 500_000;

    private SqlText() {}

    /** Parses a whole text. A syntax error anywhere is thrown; an unsupported statement is {@link Utility.Refused}. */
    public static List<Stmt> parse(String sql) {
        SqlLexer lexer = new SqlLexer(CharStreams.fromString(sql));
        lexer.removeErrorListeners();
        List<Stmt> statements = new ArrayList<>();
        int room = MAX_TOKENS;
        for (boolean more = true; more; ) {
            List<Token> tokens = nextStatement(lexer, room);
            room -= tokens.size();
            if (tokens.size() > 1) {
                statements.add(parse(tokens));
            }
            more = tokens.get(tokens.size() - 1).getType() != Token.EOF;
        }
        return statements;
    }

    /** All the tokens of a text, with its end. */
    static List<Token> tokens(String text) {
        SqlLexer lexer = new SqlLexer(CharStreams.fromString(text));
        lexer.removeErrorListeners();
        List<Token> tokens = new ArrayList<>();
        do {
            tokens.addAll(nextStatement(lexer, MAX_TOKENS - tokens.size()));
        } while (tokens.get(tokens.size() - 1).getType() != Token.EOF);
        return tokens;
    }

    /** A statement in a routine's body. One that is left out is refused when the routine is made. */
    static Stmt statement(List<Token> tokens) {
        return unlessRefused(parse(tokens));
    }

    static Stmt unlessRefused(Stmt statement) {
        if (statement instanceof Utility.Refused refused) {
            throw refused.error();
        }
        return statement;
    }

    /** The tokens as one expression with no subquery, or null if they are more than that. */
    static @Nullable Expression expression(List<Token> tokens) {
        try {
            TrackedTokens ended = new TrackedTokens(BodyTokens.between("", tokens, ""));
            Expression expression = new QueryBuilder()
                    .expressions.build(new LimitedParser(ended, PredictionMode.SLL)
                            .singleExpression()
                            .expr());
            return Expressions.parts(expression).stream().anyMatch(Expression.Subquery.class::isInstance)
                    ? null
                    : expression;
        } catch (ParseCancellationException e) {
            return null;
        }
    }

    static TypeName type(List<Token> tokens) {
        List<Token> ended = BodyTokens.between("", tokens, "");
        TrackedTokens tracked = new TrackedTokens(ended);
        try {
            return Words.type(
                    new LimitedParser(tracked, PredictionMode.LL).singleType().typeName());
        } catch (ParseCancellationException e) {
            throw Unsupported.explain(ended, Math.min(tracked.furthest, ended.size() - 1));
        }
    }

    /** Returns the tokens up to and including a semicolon or the end. */
    private static List<Token> nextStatement(SqlLexer lexer, int room) {
        List<Token> tokens = new ArrayList<>();
        Token token;
        do {
            token = lexer.nextToken();
            tokens.add(token);
            if (tokens.size() > room && token.getType() != Token.EOF) {
                throw Errors.at(
                        Words.position(token),
                        SqlState.PROGRAM_LIMIT_EXCEEDED,
                        "a query can have at most %s tokens",
                        MAX_TOKENS);
            }
        } while (token.getType() != Token.EOF && token.getType() != SqlLexer.SEMICOLON);
        return tokens;
    }

    private static Stmt parse(List<Token> tokens) {
        try {
            return StatementBuilder.build(tree(tokens).statement());
        } catch (TuplockException e) {
            if (e.sqlState().equals(Errors.SYNTAX_ERROR) || ErrorFields.position(e) == 0) {
                throw e;
            }
            return new Utility.Refused(e);
        }
    }

    /** Tries the fast prediction mode, and lets the complete one judge what that rejects. */
    private static SqlParser.SingleContext tree(List<Token> tokens) {
        checkParentheses(tokens);
        try {
            return new LimitedParser(new TrackedTokens(tokens), PredictionMode.SLL).single();
        } catch (ParseCancellationException fastFailure) {
            TrackedTokens tracked = new TrackedTokens(tokens);
            try {
                return new LimitedParser(tracked, PredictionMode.LL).single();
            } catch (ParseCancellationException failure) {
                throw Unsupported.explain(tokens, Math.min(tracked.furthest, tokens.size() - 1));
            }
        }
    }

    /** To tell a query in parentheses from an expression, the parser looks past all that are open, at each of them. */
    private static void checkParentheses(List<Token> tokens) {
        int depth = 0;
        for (Token token : tokens) {
            depth += token.getType() == SqlLexer.OPEN_PARENTHESIS
                    ? 1
                    : token.getType() == SqlLexer.CLOSE_PARENTHESIS ? -1 : 0;
            if (depth > 2 * MAX_DEPTH) {
                throw tooDeep(Words.position(token));
            }
        }
    }

    static TuplockException tooDeep(int position) {
        return Errors.at(
                position, Errors.STATEMENT_TOO_COMPLEX, "expressions can nest at most %s levels deep", MAX_DEPTH);
    }

    /** Remembers the first token that no alternative could take, which is the one that PostgreSQL blames. */
    private static final class TrackedTokens extends CommonTokenStream {
        int furthest;

        TrackedTokens(List<Token> tokens) {
            super(new ListTokenSource(tokens));
        }

        @Override
        public void consume() {
            super.consume();
            furthest = Math.max(furthest, index());
        }
    }

    /** Stops at the first error, and before the stack overflows. */
    private static final class LimitedParser extends SqlParser {
        private int depth;

        LimitedParser(TrackedTokens tokens, PredictionMode mode) {
            super(tokens);
            removeErrorListeners();
            setErrorHandler(new BailErrorStrategy());
            getInterpreter().setPredictionMode(mode);
        }

        @Override
        public void enterRule(ParserRuleContext context, int state, int rule) {
            super.enterRule(context, state, rule);
            descend();
        }

        @Override
        public void enterRecursionRule(ParserRuleContext context, int state, int rule, int precedence) {
            super.enterRecursionRule(context, state, rule, precedence);
            descend();
        }

        @Override
        public void exitRule() {
            super.exitRule();
            depth--;
        }

        @Override
        public void unrollRecursionContexts(ParserRuleContext parent) {
            super.unrollRecursionContexts(parent);
            depth--;
        }

        private void descend() {
            if (++depth > MAX_DEPTH * RULES_PER_LEVEL) {
                throw tooDeep(Words.position(getCurrentToken()));
            }
        }
    }
}
