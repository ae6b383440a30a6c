package io.tuplock.internal.sql.plan;

import io.tuplock.internal.sql.ast.Expression;
import io.tuplock.internal.sql.ast.Expressions;
import io.tuplock.internal.sql.ast.Query;
import io.tuplock.internal.sql.client.Errors;
import io.tuplock.internal.sql.exec.QueryNode;
import io.tuplock.internal.sql.exec.SubqueryShape;
import io.tuplock.internal.sql.exec.SubqueryValue;
import io.tuplock.internal.sql.expr.AnyOf;
import io.tuplock.internal.sql.expr.ArrayTypes;
import io.tuplock.internal.sql.expr.CompareExpr;
import io.tuplock.internal.sql.expr.Expr;
import io.tuplock.internal.sql.expr.Strict;
import io.tuplock.internal.sql.type.Casts.Context;
import io.tuplock.internal.sql.type.SqlType;
import io.tuplock.model.SqlState;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Analyses the expressions that involve many values: IN, ANY, arrays and subqueries. */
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
        SqlType common = operand.type();
        for (Expr item : items) {
            if (!item.type().is(SqlType.UNKNOWN)) {
                common = OperatorBinder.comparisonType("=", common, item.type());
            }
        }
        SqlType type = common.is(SqlType.UNKNOWN) ? SqlType.TEXT : common.base();
        Expr set = new RowBinder(binder)
                .list(
                        type,
                        items.stream()
                                .map(item -> binder.operators.comparand(item, type))
                                .toList());
        return new AnyOf(CompareExpr.Kind.EQUAL, binder.operators.comparand(operand, type), set, type, null);
    }

    Expr any(Expression.Any any) {
        Expr operand = binder.bind(any.operand());
        Expr set;
        SqlType element;
        boolean joins = false;
        if (any.set() instanceof Expression.Subquery subquery && subquery.kind() == Expression.SubqueryKind.SET) {
            set = subquery(subquery);
            element = set.type();
            joins = !isListOfConstants(subquery.query());
        } else {
            Expr array = binder.bind(any.set());
            set = array.type().is(SqlType.UNKNOWN) ? arrayLike(array, operand.type()) : array;
            element = ArrayTypes.elementOf(set.type())
                    .orElseThrow(() ->
                            Errors.error(Errors.WRONG_OBJECT_TYPE, "op ANY/ALL (array) requires array on right side"));
        }
        SqlType type = OperatorBinder.comparisonType(any.operator(), operand.type(), element);
        UnaryOperator<@Nullable Object> cast = cast(element, type);
        return new AnyOf(
                OperatorBinder.kind(any.operator()),
                binder.operators.comparand(operand, type),
                element.is(type) ? set : converted(set, type, cast),
                type,
                joins ? new AnyOf.Joined(set, cast) : null);
    }

    /** PostgreSQL turns such a VALUES list into an array. */
    private static boolean isListOfConstants(Query query) {
        return query instanceof Query.Select select
                && select.ending().equals(Query.Ending.NONE)
                && select.from() != null
                && select.from().source() instanceof Query.ValuesSource values
                && values.rows().stream()
                        .flatMap(row -> Expressions.parts(row.get(0)).stream())
                        .noneMatch(
                                part -> part instanceof Expression.ColumnName || part instanceof Expression.Subquery);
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
        return binder.coercions.to(untyped, ArrayTypes.arrayOf(text ? SqlType.TEXT : operand), Context.IMPLICIT);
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

    Expr subquery(Expression.Subquery subquery) {
        Planning planning = binder.planning;
        if (planning.definitionPart != null) {
            throw Errors.error(SqlState.FEATURE_NOT_SUPPORTED, "cannot use subquery in %s", planning.definitionPart);
        }
        Scope inner = new Scope(binder.scope, true);
        Expression.SubqueryKind kind = subquery.kind();
        QueryNode query;
        SubqueryShape shape = null;
        if (subquery.query() instanceof Query.Select select) {
            SelectPlanner planner = new SelectPlanner(planning, inner, select);
            query = kind == Expression.SubqueryKind.EXISTS ? planner.planExists() : planner.plan(null);
            shape = planner.shape();
        } else {
            query = planning.plan(subquery.query(), inner);
        }
        if (kind != Expression.SubqueryKind.EXISTS && query.columns().size() != 1) {
            throw Errors.error(
                    Errors.SYNTAX_ERROR,
                    kind == Expression.SubqueryKind.SET
                            ? "subquery has too " + (query.columns().isEmpty() ? "few" : "many") + " columns"
                            : "subquery must return only one column");
        }
        SqlType type = switch (kind) {
            case EXISTS -> SqlType.BOOL;
            case ARRAY -> ArrayTypes.arrayOf(query.columns().get(0).type());
            case SCALAR, SET -> query.columns().get(0).type();
        };
        return new SubqueryValue(planning.state, kind, type, query, shape, inner.outerRows);
    }
}
