package io.tuplock.internal.sql.parser;

import static io.tuplock.internal.sql.parser.Words.each;
import static io.tuplock.internal.sql.parser.Words.position;

import io.tuplock.internal.sql.ast.Expression;
import io.tuplock.internal.sql.ast.Expression.Call;
import io.tuplock.internal.sql.ast.Expression.Cast;
import io.tuplock.internal.sql.ast.Expression.Literal;
import io.tuplock.internal.sql.ast.Expression.LiteralKind;
import io.tuplock.internal.sql.ast.TypeName;
import io.tuplock.internal.sql.client.Errors;
import io.tuplock.internal.sql.parser.SqlParser.AtTimeZoneContext;
import io.tuplock.internal.sql.parser.SqlParser.ExprContext;
import io.tuplock.internal.sql.parser.SqlParser.ExtractContext;
import io.tuplock.internal.sql.parser.SqlParser.IntervalOfContext;
import io.tuplock.internal.sql.parser.SqlParser.PositionContext;
import io.tuplock.internal.sql.parser.SqlParser.SpecialValueContext;
import io.tuplock.internal.sql.parser.SqlParser.SubstringContext;
import io.tuplock.internal.sql.parser.SqlParser.TrimContext;
import java.util.List;
import org.antlr.v4.runtime.ParserRuleContext;

/** Turns the functions that have a syntax of their own, such as {@code EXTRACT(f FROM t)}, into plain calls and casts. */
abstract class SpecialForms extends SqlBaseVisitor<Expression> {
    abstract Expression build(ParserRuleContext tree);

    @Override
    public Expression visitExtract(ExtractContext extract) {
        String field =
                extract.label() == null ? Words.string(extract.STRING().getSymbol()) : Words.text(extract.label());
        Expression name = new Literal(LiteralKind.STRING, field, position(extract));
        return new Call("extract", List.of(name, build(extract.expr())), position(extract));
    }

    @Override
    public Expression visitPosition(PositionContext search) {
        return new Call("position", List.of(build(search.operand(1)), build(search.operand(0))), position(search));
    }

    @Override
    public Expression visitSubstring(SubstringContext substring) {
        return new Call("substring", each(substring.expr(), this::build), position(substring));
    }

    @Override
    public Expression visitTrim(TrimContext trim) {
        String name = trim.LEADING() != null ? "ltrim" : trim.TRAILING() != null ? "rtrim" : "btrim";
        List<ExprContext> arguments =
                trim.characters == null ? List.of(trim.text) : List.of(trim.text, trim.characters);
        return new Call(name, each(arguments, this::build), position(trim));
    }

    @Override
    public Expression visitAtTimeZone(AtTimeZoneContext at) {
        return new Call(
                "timezone",
                List.of(build(at.operand(1)), build(at.operand(0))),
                position(at.AT().getSymbol()));
    }

    /** The field also cuts off what is smaller than itself, so only a whole number of it is taken. */
    @Override
    public Expression visitIntervalOf(IntervalOfContext interval) {
        String count = Words.string(interval.STRING().getSymbol());
        int position = position(interval);
        if (!count.matches("-?\\d+")) {
            throw Errors.unsupported(position, "a field after an interval that is not a whole number");
        }
        Literal text =
                new Literal(LiteralKind.STRING, count + " " + interval.getStop().getText(), position);
        return new Cast(text, new TypeName("interval", List.of(), position), position);
    }

    @Override
    public Expression visitSpecialValue(SpecialValueContext value) {
        if (value.getChildCount() > 1 && !Words.text(value).equals("current_schema")) {
            throw Unsupported.syntaxError(value.getStop());
        }
        return new Call(Words.text(value), List.of(), position(value));
    }
}
