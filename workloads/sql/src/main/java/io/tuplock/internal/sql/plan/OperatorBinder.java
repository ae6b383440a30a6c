package io.tuplock.internal.sql.plan;

import io.tuplock.internal.sql.client.Errors;
import io.tuplock.internal.sql.expr.CompareExpr;
import io.tuplock.internal.sql.expr.Expr;
import io.tuplock.internal.sql.expr.IntegerArithmetic;
import io.tuplock.internal.sql.expr.Strict;
import io.tuplock.internal.sql.expr.Values;
import io.tuplock.internal.sql.function.SqlFunction;
import io.tuplock.internal.sql.names.PostgresNames;
import io.tuplock.internal.sql.type.Casts;
import io.tuplock.internal.sql.type.Casts.Context;
import io.tuplock.internal.sql.type.Operator;
import io.tuplock.internal.sql.type.Operators;
import io.tuplock.internal.sql.type.SqlType;
import io.tuplock.model.SqlState;
import io.tuplock.model.TuplockException;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Chooses operators by the types of their operands. */
final class OperatorBinder {
    private static final Set<String> BITWISE = Set.of("&", "|", "#", "<<", ">>");

    /** Of these, tuplock has what PostgreSQL has for the same types. */
    private static final Set<String> COMPLETE = Set.of(
            "+", "-", "=", "<>", "<", "<=", ">", ">=", "&", "|", "#", "<<", ">>", "||", "~~", "~~*", "^", "->", "->>",
            "@>", "<@", "&&");

    private final Coercions coercions;

    private final Planning planning;

    OperatorBinder(Planning planning) {
        this.planning = planning;
        this.coercions = planning.coercions;
    }

    Expr prefix(String symbol, Expr operand) {
        SqlType type = operand.type().base();
        if (type.is(SqlType.UNKNOWN)) {
            throw Errors.error(Errors.AMBIGUOUS_FUNCTION, "operator is not unique: %s unknown", symbol);
        }
        if (symbol.equals("+") && type.id().isNumber()) {
            return operand;
        }
        if (symbol.equals("-")) {
            return coercions.fold(Strict.unary(type, operand, Operators.negation(type)), operand);
        }
        if (symbol.equals("~") && type.id().isInteger()) {
            return Strict.unary(type, operand, value -> Values.wrapped(type, ~((Number) value).longValue()));
        }
        throw undefined(symbol, symbol + " " + type.displayName());
    }

    Expr infix(String symbol, Expr left, Expr right) {
        CompareExpr.Kind comparison = CompareExpr.Kind.of(symbol);
        if (comparison != null) {
            return compare(symbol, left, right);
        }
        if (symbol.length() == 1 && "+-*/%".contains(symbol) && !left.type().is(SqlType.JSONB)) {
            return arithmetic(symbol, left, right);
        }
        Overloads overloads = new Overloads(planning);
        Overloads.Choice choice = overloads.choose(planning.functions.named(symbol), List.of(left, right), List.of());
        if (choice != null) {
            return overloads.call((SqlFunction) choice.function(), choice.arguments());
        }
        SqlType common = Casts.commonType(left.type(), right.type());
        if (BITWISE.contains(symbol) && common != null && common.id().isInteger()) {
            SqlType type = symbol.length() == 2 && left.type().id().isInteger() ? left.type() : common;
            return Strict.binary(
                    type,
                    coercions.operand(left, common),
                    coercions.operand(right, common),
                    (a, b) -> bitwise(symbol, type, ((Number) a).longValue(), ((Number) b).longValue()));
        }

        throw undefined(
                symbol,
                left.type().displayName() + " " + symbol + " " + right.type().displayName());
    }

    Expr compare(String symbol, Expr left, Expr right) {
        Comparands pair = comparands(symbol, left, right);
        return coercions.fold(new CompareExpr(kind(symbol), pair.left, pair.right, pair.type), pair.left, pair.right);
    }

    /** Two operands, cast so that they compare in one type. */
    record Comparands(Expr left, Expr right, SqlType type) {
        /** Evaluates only the right one. NULL is the same as NULL. */
        boolean isSameAsRight(@Nullable Object value) {
            return Values.compareNullsLast(type, value, right.value()) == 0;
        }
    }

    Comparands comparands(String symbol, Expr left, Expr right) {
        SqlType type = comparisonType(symbol, left.type(), right.type());
        return new Comparands(comparand(left, type), comparand(right, type), type);
    }

    /** An xid also compares with an integer, which is how {@code xmax = 0} is written. */
    static SqlType comparisonType(String symbol, SqlType left, SqlType right) {
        if (left.is(SqlType.XID) && !symbol.equals("=") && !symbol.equals("<>")) {
            throw undefined(symbol, left.displayName() + " " + symbol + " " + right.displayName());
        }
        return left.is(SqlType.XID) && right.is(SqlType.INT4) ? left : Operators.comparisonType(symbol, left, right);
    }

    Expr comparand(Expr given, SqlType type) {
        return type.is(SqlType.XID) && given.type().is(SqlType.INT4)
                ? Strict.unary(type, given, value -> Integer.toUnsignedLong((Integer) value))
                : coercions.operand(given, type);
    }

    static CompareExpr.Kind kind(String symbol) {
        return Objects.requireNonNull(CompareExpr.Kind.of(symbol));
    }

    private Expr arithmetic(String symbol, Expr left, Expr right) {
        Operator operator = Operators.arithmetic(symbol, left.type(), right.type());
        if (operator.left().id().isInteger() && operator.right().id().isInteger()) {
            Expr a = coercions.operand(left, operator.left());
            Expr b = coercions.operand(right, operator.right());
            return coercions.fold(new IntegerArithmetic(symbol.charAt(0), a, b, operator), a, b);
        }
        Expr a = coercions.to(left, operator.left(), Context.IMPLICIT);
        Expr b = coercions.to(right, operator.right(), Context.IMPLICIT);
        return coercions.fold(Strict.binary(operator.result(), a, b, operator.function()), a, b);
    }

    private static Object bitwise(String symbol, SqlType type, long a, long b) {
        long distance = b & (type.is(SqlType.INT8) ? Long.SIZE - 1 : Integer.SIZE - 1);
        return Values.wrapped(
                type,
                switch (symbol) {
                    case "&" -> a & b;
                    case "|" -> a | b;
                    case "#" -> a ^ b;
                    case "<<" -> a << distance;
                    default -> a >> distance;
                });
    }

    private static TuplockException undefined(String symbol, String signature) {
        return !COMPLETE.contains(symbol) && PostgresNames.OPERATORS.contains(symbol)
                ? Errors.error(SqlState.FEATURE_NOT_SUPPORTED, "operator %s is not supported", symbol)
                : Errors.error(Errors.UNDEFINED_FUNCTION, "operator does not exist: %s", signature);
    }
}
