package io.tuplock.internal.pgbench.expression;

import io.tuplock.internal.io.BadInputException;
import io.tuplock.internal.pgbench.expression.ExpressionParser.CallContext;
import io.tuplock.internal.pgbench.expression.ExpressionParser.ChoiceContext;
import io.tuplock.internal.pgbench.expression.ExpressionParser.ComparisonContext;
import io.tuplock.internal.pgbench.expression.ExpressionParser.ExprContext;
import io.tuplock.internal.pgbench.expression.ExpressionParser.InfixContext;
import io.tuplock.internal.pgbench.expression.ExpressionParser.LiteralContext;
import io.tuplock.internal.pgbench.expression.ExpressionParser.LogicalContext;
import io.tuplock.internal.pgbench.expression.ExpressionParser.ParenthesizedContext;
import io.tuplock.internal.pgbench.expression.ExpressionParser.PrefixContext;
import io.tuplock.internal.pgbench.expression.ExpressionParser.TestContext;
import io.tuplock.internal.pgbench.expression.ExpressionParser.VariableContext;
import java.util.List;
import java.util.Locale;
import java.util.function.BinaryOperator;
import org.antlr.v4.runtime.BaseErrorListener;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Recognizer;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.TokenStream;
import org.antlr.v4.runtime.atn.PredictionMode;

/** Parses an expression, and builds its tree from the parser's. */
public final class ScriptExprReader {
    public static final int MAX_DEPTH = 200;

    private final Place start;

    private ScriptExprReader(Place start) {
        this.start = start;
    }

    /** Parses text that begins at {@code start}, or throws {@link BadInputException}. */
    public static ScriptExpr parse(String text, Place start) {
        ScriptExprReader expressions = new ScriptExprReader(start);
        return expressions.new Builder().build(expressions.parser(text).whole().expr());
    }

    private ExpressionParser parser(String text) {
        ExpressionLexer lexer = new ExpressionLexer(CharStreams.fromString(text));
        ExpressionParser parser = new ExpressionParser(new CommonTokenStream(lexer)) {
            @Override
            public void enterRecursionRule(ParserRuleContext context, int state, int rule, int precedence) {
                checkDepth(context);
                super.enterRecursionRule(context, state, rule, precedence);
            }
        };
        parser.getInterpreter().setPredictionMode(PredictionMode.SLL);
        parser.removeErrorListeners();
        parser.addErrorListener(new BaseErrorListener() {
            @Override
            public void syntaxError(
                    Recognizer<?, ?> from, Object token, int line, int column, String text, RecognitionException e) {
                throw unexpected((Token) token, parser.getTokenStream());
            }
        });
        return parser;
    }

    private BadInputException unexpected(Token token, TokenStream tokens) {
        if (tokens.getTokenSource().getInputStream().toString().contains("-- ")) {
            return place(token).error("syntax error; a comment cannot share a line with an expression");
        }
        // A name that no parenthesis follows is only found wrong at the next token.
        Token previous = tokens.get(Math.max(0, token.getTokenIndex() - 1));
        if (previous.getType() == ExpressionLexer.NAME) {
            return place(previous)
                    .error("syntax error at \"" + previous.getText() + "\"; a variable begins with a colon");
        }
        boolean ended = token.getType() == Token.EOF;
        return place(token)
                .error(ended ? "the expression ends too early" : "syntax error at \"" + token.getText() + "\"");
    }

    private void checkDepth(ParserRuleContext context) {
        if (context.depth() > MAX_DEPTH) {
            throw start.error("the expression is nested deeper than the limit of " + MAX_DEPTH + " levels");
        }
    }

    private Place place(Token token) {
        int column = token.getCharPositionInLine() + (token.getLine() == 1 ? start.column() : 1);
        return new Place(start.file(), start.line() + token.getLine() - 1, column);
    }

    private final class Builder extends ExpressionBaseVisitor<ScriptExpr> {
        ScriptExpr build(ExprContext context) {
            checkDepth(context);
            return visit(context);
        }

        private List<ScriptExpr> build(List<ExprContext> contexts) {
            return contexts.stream().map(this::build).toList();
        }

        @Override
        public ScriptExpr visitParenthesized(ParenthesizedContext context) {
            return build(context.expr());
        }

        @Override
        public ScriptExpr visitChoice(ChoiceContext context) {
            List<ScriptExpr> conditions = build(context.when);
            List<ScriptExpr> results = build(context.then);
            ScriptExpr otherwise = context.other == null ? constant(Value.Null.VALUE) : build(context.other);
            return scope -> {
                for (int i = 0; i < conditions.size(); i++) {
                    if (conditions.get(i).evaluate(scope).isTrue()) {
                        return results.get(i).evaluate(scope);
                    }
                }
                return otherwise.evaluate(scope);
            };
        }

        @Override
        public ScriptExpr visitCall(CallContext context) {
            return ScriptFunctions.call(place(context.start), context.NAME().getText(), build(context.expr()));
        }

        @Override
        public ScriptExpr visitLiteral(LiteralContext context) {
            Token token = context.constant;
            return constant(
                    switch (token.getType()) {
                        case ExpressionLexer.INTEGER -> integer(token, "");
                        case ExpressionLexer.DOUBLE -> real(token);
                        case ExpressionLexer.TRUE -> Value.of(true);
                        case ExpressionLexer.FALSE -> Value.of(false);
                        default -> Value.Null.VALUE;
                    });
        }

        @Override
        public ScriptExpr visitVariable(VariableContext context) {
            String name = context.getText().substring(1);
            return scope -> scope.get(name);
        }

        @Override
        public ScriptExpr visitPrefix(PrefixContext context) {
            String symbol = context.op.getText().toLowerCase(Locale.ROOT);
            // The smallest integer has no positive twin, so its sign is part of the literal.
            if (symbol.equals("-")
                    && context.expr() instanceof LiteralContext literal
                    && literal.constant.getType() == ExpressionLexer.INTEGER) {
                return constant(integer(literal.constant, "-"));
            }
            ScriptExpr operand = build(context.expr());
            return switch (symbol) {
                case "+" -> operand;
                case "-" -> strict(ScriptOperators.named("-"), constant(Value.of(0)), operand);
                case "~" -> strict(ScriptOperators.named("#"), constant(Value.of(-1)), operand);
                default -> strict((unused, value) -> Value.of(!value.asBoolean()), constant(Value.of(true)), operand);
            };
        }

        @Override
        public ScriptExpr visitInfix(InfixContext context) {
            return strict(ScriptOperators.named(context.op.getText()), build(context.expr(0)), build(context.expr(1)));
        }

        @Override
        public ScriptExpr visitComparison(ComparisonContext context) {
            if (context.expr(0) instanceof ComparisonContext) {
                throw place(context.op).error("comparisons cannot be chained; join them with AND");
            }
            return strict(ScriptOperators.named(context.op.getText()), build(context.expr(0)), build(context.expr(1)));
        }

        @Override
        public ScriptExpr visitTest(TestContext context) {
            ScriptExpr operand = build(context.expr());
            Value wanted = context.TRUE() != null
                    ? Value.of(true)
                    : context.FALSE() != null ? Value.of(false) : Value.Null.VALUE;
            boolean negated = context.NOT() != null || context.NOTNULL() != null;
            return scope -> Value.of(operand.evaluate(scope).equals(wanted) != negated);
        }

        /** Unlike in SQL, a NULL on the left decides the result alone. */
        @Override
        public ScriptExpr visitLogical(LogicalContext context) {
            ScriptExpr left = build(context.expr(0));
            ScriptExpr right = build(context.expr(1));
            boolean decisive = context.op.getType() == ExpressionLexer.OR;
            return scope -> {
                Value first = left.evaluate(scope);
                if (first instanceof Value.Null || first.asBoolean() == decisive) {
                    return first;
                }
                Value second = right.evaluate(scope);
                return second instanceof Value.Null ? second : Value.of(second.asBoolean());
            };
        }
    }

    private Value integer(Token token, String sign) {
        try {
            return Value.of(Long.parseLong(sign + token.getText()));
        } catch (NumberFormatException e) {
            throw place(token).error(token.getText() + " is out of range for type bigint");
        }
    }

    private Value real(Token token) {
        return Value.of(CDoubles.parse(token.getText())
                .orElseThrow(() -> place(token).error(token.getText() + " is out of range for type double")));
    }

    private static ScriptExpr constant(Value value) {
        return scope -> value;
    }

    private static ScriptExpr strict(BinaryOperator<Value> operator, ScriptExpr left, ScriptExpr right) {
        return scope -> {
            Value first = left.evaluate(scope);
            Value second = right.evaluate(scope);
            return first instanceof Value.Null || second instanceof Value.Null
                    ? Value.Null.VALUE
                    : operator.apply(first, second);
        };
    }
}
