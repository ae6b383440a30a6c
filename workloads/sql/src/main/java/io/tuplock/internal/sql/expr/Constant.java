package io.tuplock.internal.sql.expr;

import io.tuplock.internal.sql.type.SqlType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A value known when the plan is made. */
public final class Constant extends Expr {
    public static final Constant TRUE = new Constant(SqlType.BOOL, true);

    private final @Nullable Object value;

    public Constant(SqlType type, @Nullable Object value) {
        super(type, List.of(), 0, false);
        this.value = value;
    }

    @Override
    public @Nullable Object value() {
        return value;
    }
}
