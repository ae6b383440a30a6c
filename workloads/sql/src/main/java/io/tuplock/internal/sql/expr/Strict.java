package io.tuplock.internal.sql.expr;

import io.tuplock.internal.sql.type.SqlType;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Operators and casts that give NULL for a NULL operand, and depend on nothing else. */
public final class Strict {
    private Strict() {}

    public static Expr unary(SqlType type, Expr operand, UnaryOperator<Object> function) {
        return new Expr(type, 1, false, List.of(operand)) {
            @Override
            public @Nullable Object value() {
                Object value = operand.value();
                return value == null ? null : function.apply(value);
            }
        };
    }

    public static Expr binary(SqlType type, Expr left, Expr right, BinaryOperator<Object> function) {
        return new Expr(type, 1, false, List.of(left, right)) {
            @Override
            public @Nullable Object value() {
                Object a = left.value();
                Object b = right.value();
                return a == null || b == null ? null : function.apply(a, b);
            }
        };
    }
}
