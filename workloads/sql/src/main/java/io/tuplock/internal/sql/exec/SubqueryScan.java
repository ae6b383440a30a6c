package io.tuplock.internal.sql.exec;

import io.tuplock.internal.sql.expr.FromRow;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** The rows of a subquery in FROM. A recheck does not run it again, but keeps the row that it gave. */
public final class SubqueryScan implements RowSource {
    private final QueryNode query;
    private final FromRow row;

    public SubqueryScan(QueryNode query, FromRow row) {
        this.query = query;
        this.row = row;
    }

    @Override
    public void expect(long rows) {
        query.expect(rows);
    }

    @Override
    public void open() {
        query.open();
    }

    @Override
    public boolean next() {
        @Nullable Object[] values = query.next();
        if (values != null) {
            row.set(values);
        }
        return values != null;
    }

    @Override
    public void close() {
        query.close();
    }

    @Override
    public boolean recheck(BooleanSupplier accepts) {
        return !row.isNull() && accepts.getAsBoolean();
    }

    @Override
    public PlanText explain(ExprText text) {
        String alias = text.alias(row);
        return alias == null
                ? query.explain(text)
                : new PlanText("Subquery Scan on " + alias, query.explain(text)).scanning(row);
    }
}
