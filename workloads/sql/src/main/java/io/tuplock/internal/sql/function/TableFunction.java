package io.tuplock.internal.sql.function;

import io.tuplock.internal.sql.client.ResultColumn;
import io.tuplock.internal.sql.type.RowValue;
import io.tuplock.internal.sql.type.SqlType;
import java.util.Iterator;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A function that gives rows; if it is strict, none for a NULL argument. One without parameters is also a view. */
public record TableFunction(
        String name, List<SqlType> parameters, List<ResultColumn> columns, boolean strict, Body body)
        implements Signature {
    public TableFunction(String name, List<SqlType> parameters, List<ResultColumn> columns, Body body) {
        this(name, parameters, columns, true, body);
    }

    /** The same function with a column for each field, if it gives one column of rows. That is its form in FROM. */
    public TableFunction spread() {
        SqlType type = columns.get(0).type();
        if (columns.size() > 1 || !type.hasFields()) {
            return this;
        }
        List<ResultColumn> fields = ResultColumn.fieldsOf(type);
        return new TableFunction(
                name,
                parameters,
                fields,
                strict,
                (context, arguments, rows) -> body.call(
                        context,
                        arguments,
                        row -> rows.test(
                                row[0] instanceof RowValue value ? value.fields() : new Object[fields.size()])));
    }

    /** The same function with one column of rows, if it gives several columns. That is its form in a select list. */
    public TableFunction gathered() {
        if (columns.size() == 1) {
            return this;
        }
        SqlType type = ResultColumn.recordOf(columns);
        return new TableFunction(
                name,
                parameters,
                List.of(new ResultColumn(name, type)),
                strict,
                (context, arguments, rows) -> body.call(
                        context, arguments, row -> rows.test(new Object[] {new RowValue(type, row.clone())})));
    }

    /** Reads a list such as {@code lp int2, t_ctid tid}. */
    public static List<ResultColumn> columns(String declaration) {
        return Stream.of(declaration.split(", ", -1))
                .map(column -> column.split(" ", 2))
                .map(parts -> new ResultColumn(parts[0], SqlType.named(parts[1])))
                .toList();
    }

    /** A view, whose rows are all known when it is read. */
    public static TableFunction view(
            String name, String columns, Function<CallContext, Stream<@Nullable Object[]>> rows) {
        return new TableFunction(name, List.of(), columns(columns), (context, none, sink) -> {
            for (@Nullable Object[] row : rows.apply(context).toList()) {
                if (!sink.test(row)) {
                    return;
                }
            }
        });
    }

    /** A body that gives the rows of a list. */
    public static Body listing(BiFunction<CallContext, Object[], List<@Nullable Object[]>> list) {
        return (context, arguments, rows) -> {
            for (@Nullable Object[] row : list.apply(context, arguments)) {
                if (!rows.test(row)) {
                    return;
                }
            }
        };
    }

    /** A body that reads nothing but its arguments, and makes each row when it is asked for. */
    public interface Series extends Body {
        Iterator<@Nullable Object[]> rows(Object[] arguments);

        @Override
        default void call(CallContext context, Object[] arguments, Predicate<@Nullable Object[]> rows) {
            boolean wanted = true;
            for (Iterator<@Nullable Object[]> rest = rows(arguments); wanted && rest.hasNext(); ) {
                wanted = rows.test(rest.next());
            }
        }
    }

    @FunctionalInterface
    public interface Body {
        /** Hands each row to {@code rows}, holding no latch. It may stop once that returns false. */
        void call(CallContext context, Object[] arguments, Predicate<@Nullable Object[]> rows);
    }
}
