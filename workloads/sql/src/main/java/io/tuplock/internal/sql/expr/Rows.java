package io.tuplock.internal.sql.expr;

import io.tuplock.internal.sql.type.RowValue;
import io.tuplock.internal.sql.type.SqlType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Expressions that make and take apart values of row types. */
public final class Rows {
    private Rows() {}

    /** A value of type {@code record}. */
    public static Expr of(List<String> names, List<Expr> fields) {
        return of(SqlType.record(names, fields.stream().map(Expr::type).toList()), fields);
    }

    /** The fields have the type's own types. */
    public static Expr of(SqlType type, List<Expr> fields) {
        return Expr.of(type, fields, () -> {
            @Nullable Object[] values = new Object[fields.size()];
            Expr.evaluate(fields, values);
            return new RowValue(type, values);
        });
    }

    public static Expr field(Expr row, int number) {
        return Expr.of(
                row.type().fieldTypes().get(number),
                List.of(row),
                () -> row.value() instanceof RowValue value ? value.fields()[number] : null);
    }
}
