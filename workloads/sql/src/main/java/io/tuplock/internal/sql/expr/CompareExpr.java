package io.tuplock.internal.sql.expr;

import io.tuplock.internal.sql.type.SqlType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One of the six comparisons, between two integers or two values of one type. */
public final class CompareExpr extends Expr {
    /** Which outcomes of a three-way comparison make it true. */
    public enum Kind {
        LESS("<", 0b001),
        EQUAL("=", 0b010),
        LESS_OR_EQUAL("<=", 0b011),
        GREATER(">", 0b100),
        NOT_EQUAL("<>", 0b101),
        GREATER_OR_EQUAL(">=", 0b110);

        private final String symbol;
        private final int outcomes;

        Kind(String symbol, int outcomes) {
            this.symbol = symbol;
            this.outcomes = outcomes;
        }

        public static @Nullable Kind of(String symbol) {
            for (Kind kind : values()) {
                if (kind.symbol.equals(symbol)) {
                    return kind;
                }
            }
            return null;
        }

        public String symbol() {
            return symbol;
        }

        public boolean accepts(int order) {
            return (outcomes >> (Integer.signum(order) + 1) & 1) != 0;
        }

        /** The comparison that means the same with its operands swapped. */
        public Kind commuted() {
            return switch (this) {
                case LESS -> GREATER;
                case GREATER -> LESS;
                case LESS_OR_EQUAL -> GREATER_OR_EQUAL;
                case GREATER_OR_EQUAL -> LESS_OR_EQUAL;
                case EQUAL, NOT_EQUAL -> this;
            };
        }
    }

    private final Kind kind;
    private final Expr left;
    private final Expr right;
    private final SqlType operandType;
    private final boolean integers;

    public CompareExpr(Kind kind, Expr left, Expr right, SqlType operandType) {
        super(SqlType.BOOL, 1, false, List.of(left, right));
        this.kind = kind;
        this.left = left;
        this.right = right;
        this.operandType = operandType;
        this.integers = operandType.id().isInteger();
    }

    public Kind kind() {
        return kind;
    }

    public SqlType operandType() {
        return operandType;
    }

    public CompareExpr commuted() {
        return new CompareExpr(kind.commuted(), /* left= */ right, /* right= */ left, operandType);
    }

    public Expr left() {
        return left;
    }

    public Expr right() {
        return right;
    }

    @Override
    public @Nullable Object value() {
        boolean holds = holds();
        return wasNull ? null : holds;
    }

    @Override
    public boolean holds() {
        if (integers) {
            long a = left.integer();
            long b = right.integer();
            wasNull = left.wasNull || right.wasNull;
            return !wasNull && kind.accepts(Long.compare(a, b));
        }
        Object a = left.value();
        Object b = right.value();
        wasNull = a == null || b == null;
        return a != null && b != null && kind.accepts(operandType.compare(a, b));
    }
}
