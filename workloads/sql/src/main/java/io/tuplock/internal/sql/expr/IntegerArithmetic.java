package io.tuplock.internal.sql.expr;

import io.tuplock.internal.sql.type.Operator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Arithmetic on integers of any widths, without boxing. */
public final class IntegerArithmetic extends Expr {
    private final char symbol;
    private final Expr left;
    private final Expr right;
    private final Operator general;
    private final int unusedBits;

    public IntegerArithmetic(char symbol, Expr left, Expr right, Operator general) {
        super(general.result(), 1, false, List.of(left, right));
        this.symbol = symbol;
        this.left = left;
        this.right = right;
        this.general = general;
        this.unusedBits = Long.SIZE - Byte.SIZE * general.result().length();
    }

    @Override
    public @Nullable Object value() {
        long value = integer();
        return wasNull ? null : box(type(), value);
    }

    @Override
    public long integer() {
        long a = left.integer();
        long b = right.integer();
        wasNull = left.wasNull || right.wasNull;
        if (wasNull) {
            return 0;
        }
        // Operands of 32 bits cannot overflow a long. Everything else, and every error, is the general operator's.
        if (a == (int) a && b == (int) b && (b != 0 || symbol == '+')) {
            long result = switch (symbol) {
                case '+' -> a + b;
                case '-' -> a - b;
                case '*' -> a * b;
                case '/' -> a / b;
                default -> a % b;
            };
            if (result << unusedBits >> unusedBits == result) {
                return result;
            }
        }
        return ((Number) general.function().apply(a, b)).longValue();
    }
}
