package io.tuplock.internal.sql.exec;

import io.tuplock.internal.sql.expr.Expr;
import io.tuplock.internal.sql.expr.FromRow;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** A VALUES list, each row of which is evaluated when its turn comes; or the one empty row of a query without FROM. */
public final class ValuesScan implements RowSource {
    private final List<List<Expr>> rows;
    private final FromRow row;
    private final @Nullable Object[] values;
    private int position;

    public ValuesScan(List<List<Expr>> rows, FromRow row) {
        this.rows = rows;
        this.row = row;
        this.values = new Object[rows.get(0).size()];
    }

    public static ValuesScan single(FromRow row) {
        return new ValuesScan(List.of(List.of()), row);
    }

    @Override
    public void open() {
        position = 0;
    }

    @Override
    public boolean next() {
        if (position == rows.size()) {
            return false;
        }
        Expr.evaluate(rows.get(position++), values);
        row.set(values);
        return true;
    }

    /** A query without FROM has no row mark, and so gives its row again. */
    @Override
    public boolean recheck(BooleanSupplier accepts) {
        if (values.length == 0) {
            row.set(values);
        }
        return !row.isNull() && accepts.getAsBoolean();
    }

    @Override
    public PlanText explain(ExprText text) {
        PlanText plan = new PlanText(rows.size() == 1 ? "Result" : "Values Scan on \"*VALUES*\"");
        rows.forEach(expressions -> plan.evaluates(expressions, text));
        return plan;
    }
}
