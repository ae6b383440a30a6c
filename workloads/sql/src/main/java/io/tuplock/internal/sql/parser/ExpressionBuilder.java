package io.tuplock.internal.sql.parser;

import static io.tuplock.internal.sql.parser.Words.each;
import static io.tuplock.internal.sql.parser.Words.position;

import io.tuplock.internal.sql.ast.Expression;
import io.tuplock.internal.sql.ast.Expression.Any;
import io.tuplock.internal.sql.ast.Expression.ArrayOf;
import io.tuplock.internal.sql.ast.Expression.Call;
import io.tuplock.internal.sql.ast.Expression.Case;
import io.tuplock.internal.sql.ast.Expression.Cast;
import io.tuplock.internal.sql.ast.Expression.ColumnName;
import io.tuplock.internal.sql.ast.Expression.InList;
import io.tuplock.internal.sql.ast.Expression.Infix;
import io.tuplock.internal.sql.ast.Expression.IsBoolean;
import io.tuplock.internal.sql.ast.Expression.IsDistinct;
import io.tuplock.internal.sql.ast.Expression.IsNull;
import io.tuplock.internal.sql.ast.Expression.Junction;
import io.tuplock.internal.sql.ast.Expression.Literal;
import io.tuplock.internal.sql.ast.Expression.LiteralKind;
import io.tuplock.internal.sql.ast.Expression.Not;
import io.tuplock.internal.sql.ast.Expression.Prefix;
import io.tuplock.internal.sql.ast.Expression.Subquery;
import io.tuplock.internal.sql.ast.Expression.SubqueryKind;
import io.tuplock.internal.sql.ast.Expression.When;
import io.tuplock.internal.sql.ast.Name;
import io.tuplock.internal.sql.ast.Query;
import io.tuplock.internal.sql.client.Errors;
import io.tuplock.internal.sql.parser.SqlParser.ArgumentContext;
import io.tuplock.internal.sql.parser.SqlParser.ArrayContext;
import io.tuplock.internal.sql.parser.SqlParser.CallContext;
import io.tuplock.internal.sql.parser.SqlParser.CaseContext;
import io.tuplock.internal.sql.parser.SqlParser.CastContext;
import io.tuplock.internal.sql.parser.SqlParser.CastOperandContext;
import io.tuplock.internal.sql.parser.SqlParser.ColumnContext;
import io.tuplock.internal.sql.parser.SqlParser.ComparatorContext;
import io.tuplock.internal.sql.parser.SqlParser.ComparisonTestContext;
import io.tuplock.internal.sql.parser.SqlParser.ConjunctionContext;
import io.tuplock.internal.sql.parser.SqlParser.ConstantContext;
import io.tuplock.internal.sql.parser.SqlParser.DistinctTestContext;
import io.tuplock.internal.sql.parser.SqlParser.ExistsContext;
import io.tuplock.internal.sql.parser.SqlParser.ExprContext;
import io.tuplock.internal.sql.parser.SqlParser.ExprsContext;
import io.tuplock.internal.sql.parser.SqlParser.FunctionCallContext;
import io.tuplock.internal.sql.parser.SqlParser.IndirectionContext;
import io.tuplock.internal.sql.parser.SqlParser.InfixOperandContext;
import io.tuplock.internal.sql.parser.SqlParser.IsTestContext;
import io.tuplock.internal.sql.parser.SqlParser.LabelContext;
import io.tuplock.internal.sql.parser.SqlParser.NotTestContext;
import io.tuplock.internal.sql.parser.SqlParser.ParenthesizedContext;
import io.tuplock.internal.sql.parser.SqlParser.PredicateContext;
import io.tuplock.internal.sql.parser.SqlParser.PredicateTestContext;
import io.tuplock.internal.sql.parser.SqlParser.PrefixOperandContext;
import io.tuplock.internal.sql.parser.SqlParser.PrimaryOperandContext;
import io.tuplock.internal.sql.parser.SqlParser.QuantifiedTestContext;
import io.tuplock.internal.sql.parser.SqlParser.QueryContext;
import io.tuplock.internal.sql.parser.SqlParser.RowContext;
import io.tuplock.internal.sql.parser.SqlParser.SortKeyContext;
import io.tuplock.internal.sql.parser.SqlParser.TargetContext;
import io.tuplock.internal.sql.parser.SqlParser.TargetsContext;
import io.tuplock.internal.sql.parser.SqlParser.TypedConstantContext;
import io.tuplock.internal.sql.parser.SqlParser.WhereContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.antlr.v4.runtime.ParserRuleContext;
import org.jspecify.annotations.Nullable;

/** Turns the expressions of one statement's parse tree into {@link Expression}s. */
final class ExpressionBuilder extends SpecialForms {
    /** BETWEEN doubles its operand, so few may nest there. */
    private static final int BETWEEN_DEPTH = SqlText.MAX_DEPTH / 8;

    private static final Map<String, String> NEGATORS =
            Map.of("=", "<>", "<>", "=", "<", ">=", ">=", "<", ">", "<=", "<=", ">");

    final Nesting nesting = new Nesting();
    private final Function<QueryContext, Query> queries;

    ExpressionBuilder(Function<QueryContext, Query> queries) {
        this.queries = queries;
    }

    @Override
    Expression build(ParserRuleContext tree) {
        return nesting.nested(tree, () -> tree.accept(this));
    }

    @Nullable
    Expression optional(@Nullable ParserRuleContext tree) {
        return tree == null ? null : build(tree);
    }

    List<Expression> list(@Nullable ExprsContext list) {
        return list == null ? List.of() : each(list.expr(), this::build);
    }

    @Override
    public Expression visitWhere(WhereContext where) {
        return visitExpr(where.expr());
    }

    @Override
    public Expression visitExpr(ExprContext or) {
        return junction(false, or.conjunction());
    }

    @Override
    public Expression visitConjunction(ConjunctionContext and) {
        return junction(true, and.test());
    }

    private Expression junction(boolean and, List<? extends ParserRuleContext> operands) {
        return operands.size() == 1
                ? operands.get(0).accept(this)
                : new Junction(and, each(operands, this::build), position(operands.get(0)));
    }

    @Override
    public Expression visitPredicateTest(PredicateTestContext test) {
        PredicateContext predicate = test.predicate();
        if (predicate == null) {
            return test.operand().accept(this);
        }
        int position = position(predicate);
        int extraDepth = predicate.BETWEEN() == null ? 0 : BETWEEN_DEPTH;
        Expression operand = nesting.deeperBy(extraDepth, () -> build(test.operand()));
        Expression positive = predicate(operand, predicate, position);
        return predicate.NOT() == null ? positive : new Not(positive, position);
    }

    private Expression predicate(Expression operand, PredicateContext predicate, int position) {
        if (predicate.BETWEEN() != null) {
            Expression low = new Infix(">=", operand, build(predicate.operand(0)), position);
            Expression high = new Infix("<=", operand, build(predicate.operand(1)), position);
            return new Junction(true, List.of(low, high), position);
        }
        if (predicate.IN() == null) {
            return new Infix(predicate.LIKE() == null ? "~~*" : "~~", operand, build(predicate.operand(0)), position);
        }
        if (predicate.query() != null) {
            return new Any("=", operand, subquery(SubqueryKind.SET, predicate.query(), position), position);
        }
        List<Expression> items = list(predicate.exprs());
        Expression set = items.size() == 1 ? unwrapped(items.get(0), SubqueryKind.SET) : null;
        return set == null ? new InList(operand, items, position) : new Any("=", operand, set, position);
    }

    /** A second pair of parentheses does not make a scalar of the subquery of IN, ANY or EXISTS. */
    private static @Nullable Subquery unwrapped(Expression expression, SubqueryKind kind) {
        return expression instanceof Subquery scalar && scalar.kind() == SubqueryKind.SCALAR
                ? new Subquery(kind, scalar.query(), scalar.position())
                : null;
    }

    @Override
    public Expression visitQuantifiedTest(QuantifiedTestContext test) {
        int position = position(test.comparator());
        String operator = comparator(test.comparator());
        Expression operand = build(test.test());
        Expression set = test.query() == null ? build(test.expr()) : subquery(SubqueryKind.SET, test.query(), position);
        set = Objects.requireNonNullElse(unwrapped(set, SubqueryKind.SET), set);
        return test.ALL() == null
                ? new Any(operator, operand, set, position)
                : new Not(new Any(Objects.requireNonNull(NEGATORS.get(operator)), operand, set, position), position);
    }

    @Override
    public Expression visitComparisonTest(ComparisonTestContext test) {
        if (test.test(0) instanceof ComparisonTestContext) {
            throw Unsupported.syntaxError(test.comparator().getStart());
        }
        return new Infix(
                comparator(test.comparator()), build(test.test(0)), build(test.test(1)), position(test.comparator()));
    }

    private static String comparator(ComparatorContext comparator) {
        String symbol = comparator.getStart().getText();
        return symbol.equals("!=") ? "<>" : symbol;
    }

    @Override
    public Expression visitDistinctTest(DistinctTestContext test) {
        int position = position(test.IS().getSymbol());
        Expression distinct = new IsDistinct(build(test.test(0)), build(test.test(1)), position);
        return test.NOT() == null ? distinct : new Not(distinct, position);
    }

    @Override
    public Expression visitIsTest(IsTestContext test) {
        int position = position(test);
        Expression operand = build(test.test());
        Expression positive = switch (test.getStop().getType()) {
            case SqlLexer.TRUE -> new IsBoolean(operand, true, position);
            case SqlLexer.FALSE -> new IsBoolean(operand, false, position);
            case SqlLexer.UNKNOWN -> new IsBoolean(operand, null, position);
            default -> new IsNull(operand, position);
        };
        return test.NOT() == null && test.NOTNULL() == null ? positive : new Not(positive, position);
    }

    @Override
    public Expression visitNotTest(NotTestContext test) {
        return new Not(build(test.test()), position(test));
    }

    @Override
    public Expression visitCastOperand(CastOperandContext cast) {
        return new Cast(build(cast.operand()), Words.type(cast.typeName()), position(cast.typeName()) - "::".length());
    }

    /** A minus sign joins the number after it, so that -2147483648 is an integer. */
    @Override
    public Expression visitPrefixOperand(PrefixOperandContext prefix) {
        Expression operand = build(prefix.operand());
        String operator = prefix.op.getText();
        if (operator.equals("-") && operand instanceof Literal number && number.kind() == LiteralKind.NUMBER) {
            String digits = number.text();
            return new Literal(
                    LiteralKind.NUMBER, digits.startsWith("-") ? digits.substring(1) : "-" + digits, position(prefix));
        }
        return new Prefix(operator, operand, position(prefix));
    }

    @Override
    public Expression visitInfixOperand(InfixOperandContext infix) {
        return new Infix(infix.op.getText(), build(infix.operand(0)), build(infix.operand(1)), position(infix.op));
    }

    @Override
    public Expression visitConstant(ConstantContext constant) {
        return ConstantBuilder.plain(constant);
    }

    @Override
    public Expression visitTypedConstant(TypedConstantContext constant) {
        return ConstantBuilder.typed(constant);
    }

    @Override
    public Expression visitPrimaryOperand(PrimaryOperandContext operand) {
        nesting.requireRoom(operand, operand.indirection().size());
        Expression built = operand.primary().accept(this);
        for (IndirectionContext step : operand.indirection()) {
            int position = position(step);
            if (step.label() != null) {
                built = new Expression.Field(built, Words.text(step.label()), position);
            } else if (step.index != null) {
                built = new Expression.Subscript(built, List.of(build(step.index)), position);
            } else {
                List<Expression> ends =
                        List.of(end(step.lower, 1, position), end(step.upper, Integer.MAX_VALUE, position));
                built = new Expression.Subscript(built, ends, position);
            }
        }
        return built;
    }

    private Expression end(@Nullable ExprContext written, int otherwise, int position) {
        return written == null
                ? new Literal(LiteralKind.NUMBER, Integer.toString(otherwise), position)
                : build(written);
    }

    @Override
    public Expression visitRow(RowContext row) {
        return new Expression.Row(list(row.exprs()), position(row));
    }

    @Override
    public Expression visitCase(CaseContext choice) {
        List<When> branches = new ArrayList<>();
        for (int i = 0; i < choice.when.size(); i++) {
            branches.add(new When(build(choice.when.get(i)), build(choice.then.get(i))));
        }
        return new Case(optional(choice.subject), branches, optional(choice.otherwise), position(choice));
    }

    @Override
    public Expression visitCast(CastContext cast) {
        return new Cast(build(cast.expr()), Words.type(cast.typeName()), position(cast));
    }

    @Override
    public Expression visitExists(ExistsContext exists) {
        return subquery(SubqueryKind.EXISTS, exists.query(), position(exists));
    }

    @Override
    public Expression visitArray(ArrayContext array) {
        return array.query() == null
                ? new ArrayOf(list(array.exprs()), position(array))
                : subquery(SubqueryKind.ARRAY, array.query(), position(array));
    }

    @Override
    public Expression visitParenthesized(ParenthesizedContext parentheses) {
        if (parentheses.query() != null) {
            return subquery(SubqueryKind.SCALAR, parentheses.query(), position(parentheses));
        }
        if (parentheses.exprs().expr().size() > 1) {
            return new Expression.Row(list(parentheses.exprs()), position(parentheses));
        }
        return build(parentheses.exprs().expr(0));
    }

    private Subquery subquery(SubqueryKind kind, QueryContext query, int position) {
        return new Subquery(kind, queries.apply(query), position);
    }

    @Override
    public Expression visitFunctionCall(FunctionCallContext function) {
        Call call = call(function.call(), optional(function.where()));
        return call.name().equals("exists") && call.arguments().size() == 1
                ? Objects.requireNonNullElse(unwrapped(call.arguments().get(0), SubqueryKind.EXISTS), call)
                : call;
    }

    Call call(CallContext call, @Nullable Expression filter) {
        Name name = call.keyword == null ? Words.name(call.qualifiedName()) : new Name(Words.text(call), 0);
        return new Call(
                name.schema(),
                name.text(),
                each(call.argument(), this::argument),
                call.star != null,
                call.DISTINCT() != null,
                each(call.sortKey(), this::sortKey),
                filter,
                position(call));
    }

    private Expression argument(ArgumentContext argument) {
        Expression value = build(argument.expr());
        return argument.name() == null
                ? value
                : new Expression.NamedArgument(Words.text(argument.name()), value, position(argument));
    }

    Query.SortKey sortKey(SortKeyContext key) {
        boolean descending = key.DESC() != null;
        return new Query.SortKey(build(key.expr()), descending, key.NULLS() == null ? descending : key.FIRST() != null);
    }

    @Override
    public Expression visitColumn(ColumnContext column) {
        List<LabelContext> labels = column.label();
        String first = Words.text(column.name());
        if (column.star != null && (!labels.isEmpty() || isListItem(column))) {
            throw Errors.unsupported(position(column), "a star in this place");
        }
        if (labels.isEmpty()) {
            return new ColumnName(null, first, position(column));
        }
        if (labels.size() > 2) {
            throw Errors.unsupported(position(column), "a name with a database");
        }
        String table = labels.size() == 1 ? first : Words.text(labels.get(0));
        return new ColumnName(table, Words.text(labels.get(labels.size() - 1)), position(column));
    }

    /** In a list, {@code t.*} stands for the fields. Anywhere else it is the whole row. */
    private static boolean isListItem(ParserRuleContext expression) {
        ParserRuleContext whole = expression;
        while (whole.getParent().getChildCount() == 1 || whole.getParent() instanceof ParenthesizedContext) {
            whole = whole.getParent();
        }
        ParserRuleContext place = whole.getParent();
        return whole instanceof TargetContext
                || whole instanceof ExprsContext
                || place instanceof TargetContext
                || place instanceof ExprsContext
                || whole instanceof TargetsContext;
    }
}
