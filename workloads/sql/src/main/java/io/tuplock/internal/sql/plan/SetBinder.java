package io.tuplock.internal.sql.plan;

import io.tuplock.internal.sql.ast.Expression;
import io.tuplock.internal.sql.client.Errors;
import io.tuplock.internal.sql.expr.AnyOf;
import io.tuplock.internal.sql.expr.Expr;
import io.tuplock.internal.sql.expr.Strict;
import io.tuplock.internal.sql.type.Casts.Context;
import io.tuplock.internal.sql.type.SqlType;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Analyses the expressions that involve many values: IN and ANY. */
final class SetBinder {
    private final Binder binder;

    SetBinder(Binder binder) {
        this.binder = binder;
    }

    Expr inList(Expression.InList in) {
        Expr operand = binder.bind(in.operand());
        List<Expr> items = binder.bindAll(in.items());
        if (items.size() == 1) {
            return binder.operators.compare("=", operand, items.get(0));
        }
        return anyOf("=", operand, items);
    }

    Expr anyOf(String operator, Expr operand, List<Expr> items) {
        SqlType common = operand.type();
        for (Expr item : items) {
            if (!item.type().is(SqlType.UNKNOWN)) {
                common = OperatorBinder.comparisonType(operator, common, item.type());
            }
        }
        SqlType type = common.is(SqlType.UNKNOWN) ? SqlType.TEXT : common.base();
        Expr set = new RowBinder(binder)
                .list(
                        type,
                        items.stream()
                                .map(item -> binder.operators.comparand(item, type))
                                .toList());
        return new AnyOf(OperatorBinder.kind(operator), binder.operators.comparand(operand, type), set, type);
    }

    Expr any(Expression.Any any) {
        if (any.set() instanceof Expression.Subquery subquery && subquery.kind() == Expression.SubqueryKind.SET) {
            return new SublinkBinder(binder).any(any, subquery.query());
        }
        Expr operand = binder.bind(any.operand());
        Expr array = binder.bind(any.set());
        Expr set = array.type().is(SqlType.UNKNOWN) ? arrayLike(array, operand.type()) : array;
        if (!set.type().isArray()) {
            throw Errors.error(Errors.WRONG_OBJECT_TYPE, "op ANY/ALL (array) requires array on right side");
        }
        SqlType element = set.type().element().base();
        SqlType type = OperatorBinder.comparisonType(any.operator(), operand.type(), element);
        UnaryOperator<@Nullable Object> cast = cast(element, type);
        return new AnyOf(
                OperatorBinder.kind(any.operator()),
                binder.operators.comparand(operand, type),
                element.is(type) ? set : converted(set, type, cast),
                type);
    }

    private UnaryOperator<@Nullable Object> cast(SqlType from, SqlType to) {
        @Nullable Object[] item = new Object[1];
        Expr cast = binder.operators.comparand(Expr.of(from, List.of(), () -> item[0]), to);
        return value -> {
            item[0] = value;
            return cast.value();
        };
    }

    private Expr arrayLike(Expr untyped, SqlType operand) {
        boolean text = operand.id().isString() || operand.is(SqlType.UNKNOWN);
        return binder.coercions.to(untyped, (text ? SqlType.TEXT : operand.base()).array(), Context.IMPLICIT);
    }

    /** Casts each item of a list, once for as long as the set gives the same list. */
    @SuppressWarnings("ReferenceEquality") // The same list, not an equal one, is what can be told quickly.
    private static Expr converted(Expr set, SqlType type, UnaryOperator<@Nullable Object> cast) {
        @Nullable Object[] lastAndConverted = new Object[2];
        return Strict.unary(type, set, items -> {
            if (items != lastAndConverted[0]) {
                List<@Nullable Object> converted = new ArrayList<>();
                for (Object each : (List<?>) items) {
                    converted.add(cast.apply(each));
                }
                lastAndConverted[0] = items;
                lastAndConverted[1] = converted;
            }
            return Objects.requireNonNull(lastAndConverted[1]);
        });
    }
}
