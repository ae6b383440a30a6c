package io.tuplock.internal.sql.plan;

import io.tuplock.internal.sql.ast.Expression;
import io.tuplock.internal.sql.ast.Expressions;
import io.tuplock.internal.sql.client.Errors;
import io.tuplock.internal.sql.expr.CompareExpr;
import io.tuplock.internal.sql.expr.Constant;
import io.tuplock.internal.sql.expr.Expr;
import io.tuplock.internal.sql.expr.Junction;
import io.tuplock.internal.sql.expr.RoutineVariables;
import io.tuplock.internal.sql.expr.RowComparison;
import io.tuplock.internal.sql.expr.Rows;
import io.tuplock.internal.sql.expr.Values;
import io.tuplock.internal.sql.type.Casts;
import io.tuplock.internal.sql.type.RowValue;
import io.tuplock.internal.sql.type.SqlType;
import io.tuplock.model.SqlState;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Analyses the expressions that make, compare and take apart rows and arrays. */
final class RowBinder {

    private final Binder binder;

    RowBinder(Binder binder) {
        this.binder = binder;
    }

    Expr row(Expression.Row row) {
        List<Expr> fields = binder.bindAll(row.items());
        return Rows.of(
                IntStream.rangeClosed(1, fields.size()).mapToObj(i -> "f" + i).toList(),
                fields.stream().map(this::typed).toList());
    }

    /** A literal stays unknown, so that a cast of the row can read it as its field's type. */
    private Expr typed(Expr field) {
        return field instanceof Constant ? field : binder.coercions.known(field);
    }

    Expr field(Expr row, String name) {
        if (!row.type().hasFields()) {
            throw row.type().is(SqlType.RECORD)
                    ? Errors.error(
                            Errors.UNDEFINED_COLUMN, "could not identify column \"%s\" in record data type", name)
                    : Errors.error(
                            Errors.WRONG_OBJECT_TYPE,
                            "column notation .%s applied to type %s, which is not a composite type",
                            name,
                            row.type().displayName());
        }
        return binder.coercions.known(Rows.field(row, RowValue.fieldNumber(row.type(), name)));
    }

    /** Two rows that are spelled out compare field by field, so that an index can serve them. */
    Expr compare(String symbol, Expression.Row left, Expression.Row right) {
        List<Expr> a = binder.bindAll(left.items());
        List<Expr> b = binder.bindAll(right.items());
        if (a.size() != b.size()) {
            throw Errors.error(Errors.SYNTAX_ERROR, "unequal number of entries in row expressions");
        } else if (a.isEmpty()) {
            throw Errors.error(SqlState.FEATURE_NOT_SUPPORTED, "cannot compare rows of %s fields", a.size());
        }
        BiFunction<String, Integer, Expr> pair =
                (operator, i) -> binder.operators.compare(operator, a.get(i), b.get(i));
        if (symbol.equals("=") || symbol.equals("<>")) {
            return new Junction(
                    symbol.equals("="),
                    IntStream.range(0, a.size())
                            .mapToObj(i -> pair.apply(symbol, i))
                            .toList());
        }
        if (a.size() == 1) {
            return pair.apply(symbol, 0);
        }
        CompareExpr.Kind kind = OperatorBinder.kind(symbol);
        return new RowComparison(
                kind,
                IntStream.range(0, a.size())
                        .mapToObj(i -> binder.operators.comparands(symbol, a.get(i), b.get(i)))
                        .map(fields -> new CompareExpr(kind, fields.left(), fields.right(), fields.type()))
                        .toList());
    }

    /** A row IS NOT NULL if none of its fields is NULL. */
    static Expr isComplete(Expr operand) {
        return Expr.of(
                SqlType.BOOL,
                List.of(operand),
                () -> operand.value() instanceof RowValue row && !Values.hasNull(row.fields()));
    }

    Expr subscript(Expression.Subscript subscript) {
        Expr array = binder.bind(subscript.operand());
        SqlType type = array.type();
        if (type.is(SqlType.JSONB) || subscript.operand() instanceof Expression.Subscript) {
            throw Errors.unsupported(
                    subscript.position(), type.is(SqlType.JSONB) ? "a subscript of jsonb" : "a second subscript");
        } else if (!type.isArray()) {
            throw Errors.at(
                    Expressions.start(subscript),
                    Errors.DATATYPE_MISMATCH,
                    "cannot subscript type %s because it does not support subscripting",
                    type.displayName());
        }
        List<Expr> inputs = new ArrayList<>(List.of(array));
        for (Expression index : subscript.indexes()) {
            inputs.add(binder.bind(index, bound -> binder.coercions.argument(bound, SqlType.INT4, "a subscript")));
        }
        boolean slice = inputs.size() > 2;
        Object[] values = new Object[inputs.size()];
        RoutineVariables variables = binder.planning.variables();
        int shift = variables == null ? 0 : 1 - variables.lowerBound(array);
        return Expr.of(slice ? type : type.element(), inputs, () -> {
            Expr.evaluate(inputs, values);
            if (Values.hasNull(values)) {
                return null;
            }
            List<?> items = (List<?>) values[0];
            int first = Math.min((Integer) values[1], items.size() + 1) + shift;
            if (!slice) {
                return first >= 1 && first <= items.size() ? items.get(first - 1) : null;
            }
            int end = Math.max(0, Math.min((Integer) values[2], items.size() - shift) + shift);
            return new ArrayList<>(items.subList(Math.min(Math.max(first, 1) - 1, end), end));
        });
    }

    /** {@code ARRAY[...]} under a cast casts each element, which is what lets it be empty or hold literals. */
    Expr array(Expression.ArrayOf array, @Nullable SqlType cast) {
        List<Expr> given = binder.bindAll(array.items());
        if (given.stream().anyMatch(item -> item.type().isArray())) {
            throw Errors.unsupported(array.position(), "an array with several dimensions");
        } else if (given.isEmpty() && cast == null) {
            throw Errors.error(Errors.INDETERMINATE_DATATYPE, "cannot determine type of empty array");
        }
        List<Expr> items = cast == null
                ? binder.coercions.unify(given, "ARRAY")
                : given.stream()
                        .map(item -> binder.coercions.to(item, cast.element(), Casts.Context.EXPLICIT))
                        .toList();
        return list(cast == null ? Coercions.typeOf(items).array() : cast, items);
    }

    Expr list(SqlType type, List<Expr> items) {
        Expr list = Expr.of(type, items, () -> {
            @Nullable Object[] values = new Object[items.size()];
            Expr.evaluate(items, values);
            return Arrays.asList(values);
        });
        return binder.coercions.fold(list, items.toArray(new Expr[0]));
    }
}
