package io.tuplock.internal.sql.exec;

import io.tuplock.internal.sql.expr.Constant;
import io.tuplock.internal.sql.expr.Expr;
import io.tuplock.internal.sql.expr.FromRow;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Something that rows come from. Expressions see each in the {@link FromRow} that the source was made with. */
@FunctionalInterface
public interface RowSource {
    /** The one row of a query without FROM. */
    RowSource SINGLE = BooleanSupplier::getAsBoolean;

    /** Calls {@code next} for each row until it returns false, and returns whether it never did. */
    boolean run(BooleanSupplier next);

    default RowSource filter(Expr condition) {
        return condition == Constant.TRUE ? this : next -> run(() -> !condition.holds() || next.getAsBoolean());
    }

    /** Runs another source for each row of this one. */
    default RowSource nest(RowSource inner) {
        return next -> run(() -> inner.run(next));
    }

    static RowSource of(QueryNode query, FromRow row) {
        return next -> {
            boolean[] wanted = {true};
            query.run(values -> {
                row.set(values);
                wanted[0] = next.getAsBoolean();
                return wanted[0];
            });
            return wanted[0];
        };
    }

    /** A VALUES list. Each row is evaluated when its turn comes. */
    static RowSource of(List<List<Expr>> rows, FromRow row) {
        @Nullable Object[] values = new Object[rows.get(0).size()];
        return next -> {
            for (List<Expr> expressions : rows) {
                Expr.evaluate(expressions, values);
                row.set(values);
                if (!next.getAsBoolean()) {
                    return false;
                }
            }
            return true;
        };
    }
}
