package io.tuplock.internal.sql.parser;

import static io.tuplock.internal.sql.parser.Words.position;

import io.tuplock.internal.sql.ast.Expression;
import io.tuplock.internal.sql.ast.Expression.Cast;
import io.tuplock.internal.sql.ast.Expression.Default;
import io.tuplock.internal.sql.ast.Expression.Literal;
import io.tuplock.internal.sql.ast.Expression.LiteralKind;
import io.tuplock.internal.sql.ast.Expression.Parameter;
import io.tuplock.internal.sql.ast.TypeName;
import io.tuplock.internal.sql.client.Errors;
import io.tuplock.internal.sql.parser.SqlParser.ConstantContext;
import io.tuplock.internal.sql.parser.SqlParser.TypedConstantContext;
import java.math.BigInteger;
import java.util.List;
import org.antlr.v4.runtime.Token;

/** Turns literals and parameters into {@link Expression}s. */
final class ConstantBuilder {
    /** As many as a Bind message can carry. */
    private static final int MAX_PARAMETERS = 65_535;

    /** Converting takes quadratic time. A longer number is left to the numeric type, which has its own limit. */
    private static final int MAX_RADIX_DIGITS = 1000;

    private ConstantBuilder() {}

    static Expression typed(TypedConstantContext constant) {
        Token string = constant.STRING().getSymbol();
        String zone = constant.timeZone() == null ? "" : " " + Words.phrase(constant.timeZone());
        TypeName type = new TypeName(Words.text(constant.name()) + zone, List.of(), position(constant));
        return new Cast(new Literal(LiteralKind.STRING, Words.string(string), position(string)), type, type.position());
    }

    static Expression plain(ConstantContext constant) {
        Token token = constant.getStart();
        int position = position(token);
        return switch (token.getType()) {
            case SqlLexer.STRING -> new Literal(LiteralKind.STRING, Words.string(token), position);
            case SqlLexer.NULL -> new Literal(LiteralKind.NULL, "", position);
            case SqlLexer.TRUE, SqlLexer.FALSE -> new Literal(LiteralKind.BOOLEAN, token.getText(), position);
            case SqlLexer.DEFAULT -> new Default(position);
            case SqlLexer.PARAMETER -> parameter(token.getText().substring(1), position);
            default -> new Literal(LiteralKind.NUMBER, decimal(token.getText()), position);
        };
    }

    private static String decimal(String number) {
        String digits = number.replace("_", "");
        int radix = switch (digits.length() < 2 ? '0' : Character.toLowerCase(digits.charAt(1))) {
            case 'x' -> 16;
            case 'o' -> 8;
            case 'b' -> 2;
            default -> 10;
        };
        return radix == 10 || digits.length() > MAX_RADIX_DIGITS
                ? digits
                : new BigInteger(digits.substring(2), radix).toString();
    }

    private static Parameter parameter(String digits, int position) {
        int number = digits.length() > 9 ? 0 : Integer.parseInt(digits);
        if (number < 1 || number > MAX_PARAMETERS) {
            throw Errors.at(position, Errors.UNDEFINED_PARAMETER, "there is no parameter $%s", digits);
        }
        return new Parameter(number, position);
    }
}
