package io.tuplock.internal.sql.expr;

import io.tuplock.internal.sql.type.RowValue;
import io.tuplock.internal.sql.type.SqlType;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/** IS NULL. A row is NULL if all its fields are. */
public final class NullTest extends Expr {
    private final Expr operand;

    public NullTest(Expr operand) {
        super(SqlType.BOOL, 0, false, List.of(operand));
        this.operand = operand;
    }

    public Expr operand() {
        return operand;
    }

    @Override
    public Object value() {
        Object value = operand.value();
        return value instanceof RowValue row ? Arrays.stream(row.fields()).allMatch(Objects::isNull) : value == null;
    }
}
