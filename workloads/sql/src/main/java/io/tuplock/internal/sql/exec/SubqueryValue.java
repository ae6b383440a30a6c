package io.tuplock.internal.sql.exec;

import io.tuplock.internal.sql.ast.Expression;
import io.tuplock.internal.sql.client.Errors;
import io.tuplock.internal.sql.expr.Expr;
import io.tuplock.internal.sql.expr.FromRow;
import io.tuplock.internal.sql.type.SqlType;
import io.tuplock.model.SqlState;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A subquery in an expression. Unless it reads the outer row, it runs once, when its value is first needed. */
public final class SubqueryValue extends Expr {
    private static final int CORRELATED_COST = 100;

    final @Nullable SubqueryShape shape;

    private final PlanState state;
    private final Expression.SubqueryKind kind;
    private final QueryNode query;
    private long cachedIn = -1;
    private @Nullable Object cached;

    public SubqueryValue(
            PlanState state,
            Expression.SubqueryKind kind,
            SqlType type,
            QueryNode query,
            @Nullable SubqueryShape shape,
            List<FromRow> outerRows) {
        super(type, outerRows, outerRows.isEmpty() ? 0 : CORRELATED_COST, false);
        this.state = state;
        this.kind = kind;
        this.query = query;
        this.shape = shape;
    }

    boolean isExists() {
        return kind == Expression.SubqueryKind.EXISTS;
    }

    @Override
    protected boolean runsQuery() {
        return true;
    }

    @Override
    public @Nullable Object value() {
        if (cachedIn != state.execution() || !rows().isEmpty()) {
            cached = run();
            cachedIn = state.execution();
        }
        return cached;
    }

    private @Nullable Object run() {
        if (kind == Expression.SubqueryKind.EXISTS) {
            return query.run(values -> false) > 0;
        }
        boolean scalar = kind == Expression.SubqueryKind.SCALAR;
        List<@Nullable Object> items = new ArrayList<>();
        query.run(values -> {
            if (scalar && !items.isEmpty()) {
                throw Errors.error(
                        SqlState.CARDINALITY_VIOLATION,
                        "more than one row returned by a subquery used as an expression");
            }
            HeldRows.check(items.size());
            return items.add(values[0]);
        });
        return !scalar ? items : items.isEmpty() ? null : items.get(0);
    }
}
