package io.tuplock.internal.sql.expr;

import io.tuplock.internal.sql.type.SqlType;
import java.util.Comparator;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Comparing values and rows of them. */
public final class Values {
    private Values() {}

    /** Integers of different widths compare without a cast. */
    public static int compare(SqlType type, Object a, Object b) {
        return type.id().isInteger()
                ? Long.compare(((Number) a).longValue(), ((Number) b).longValue())
                : type.compare(a, b);
    }

    /** NULL equals NULL, and follows every value. */
    public static int compareNullsLast(SqlType type, @Nullable Object a, @Nullable Object b) {
        return a == null || b == null ? Boolean.compare(a == null, b == null) : compare(type, a, b);
    }

    /** The order in which rows are equal exactly when they are not distinct. */
    public static Comparator<@Nullable Object[]> rowOrder(List<SqlType> types) {
        return (a, b) -> {
            int order = 0;
            for (int i = 0; order == 0 && i < types.size(); i++) {
                order = compareNullsLast(types.get(i), a[i], b[i]);
            }
            return order;
        };
    }

    /** Values as an error's detail shows them: {@code (1, null)}. */
    public static String describe(List<SqlType> types, @Nullable Object[] values) {
        StringJoiner text = new StringJoiner(", ", "(", ")");
        for (int i = 0; i < types.size(); i++) {
            Object value = values[i];
            text.add(value == null ? "null" : types.get(i).format(value));
        }
        return text.toString();
    }

    /** The integer as a value of an integer type, or null if that type cannot hold it. */
    public static @Nullable Object narrowed(SqlType type, long value) {
        Object boxed = Expr.box(type, value);
        return ((Number) boxed).longValue() == value ? boxed : null;
    }

    /** The low bits of an integer, as a value of an integer type. */
    public static Object wrapped(SqlType type, long value) {
        return Expr.box(type, value);
    }

    public static boolean hasNull(@Nullable Object[] values) {
        for (Object value : values) {
            if (value == null) {
                return true;
            }
        }
        return false;
    }
}
