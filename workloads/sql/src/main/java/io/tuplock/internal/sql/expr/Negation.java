package io.tuplock.internal.sql.expr;

import io.tuplock.internal.sql.type.SqlType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** NOT. */
public final class Negation extends Expr {
    private final Expr operand;

    public Negation(Expr operand) {
        super(SqlType.BOOL, 0, false, List.of(operand));
        this.operand = operand;
    }

    public Expr operand() {
        return operand;
    }

    @Override
    public @Nullable Object value() {
        return operand.value() instanceof Boolean truth ? !truth : null;
    }
}
